// Runs Python, in Pyodide.

import { loadPyodide } from "pyodide";
import lockFileContents from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import { fetchFrom } from "../fetch-from.js";
import harness from "./harness.py";
import { MOST_OUTPUT, exitWith, isExhaustion, serve } from "./outcome.js";

const SIGINT = 2;

/** @type {import("pyodide").PyodideAPI} */
let python;
/** @type {any} */
let scope;
let deadline = Infinity;

/** Python looks at this now and then. A loop is stopped so, and the next run needs no new interpreter. */
const signals = {
  get 0() {
    return performance.now() > deadline ? SIGINT : 0;
  },
  set 0(_) {},
};

serve(
  async (source, files) => {
    // There is no network here, and Pyodide takes its own module from nowhere else.
    fetchFrom(files);
    python = await loadPyodide({ indexURL: "file:///", createPyodideModule, lockFileContents: /** @type {any} */ (lockFileContents) });
    python.setInterruptBuffer(/** @type {any} */ (signals));
    scope = python.toPy({ __name__: "harness" });
    python.runPython(harness, { globals: scope });
    return scope.get("prepare")(source);
  },
  async (input, streams, seconds) => {
    python.FS.writeFile("/tmp/stdin", input);
    deadline = performance.now() + seconds * 1000;
    /** @type {import("./outcome.js").Ending} */
    let ending;
    try {
      const [kind, detail] = scope.get("run")(() => (deadline = Infinity));
      ending = ["crashed", "exhausted"].includes(kind) ? { ending: kind, status: detail } : { ending: kind, detail };
    } catch (thrown) {
      // The interpreter itself has ended.
      const { status = 1 } = /** @type {{status?: number}} */ (thrown);
      ending = { ...exitWith(status), ...(isExhaustion(thrown) && { ending: "exhausted" }), isSpent: true };
      if (status) streams.write(2, `${thrown}\n`);
    }
    deadline = Infinity;
    const [output, errors] = ["stdout", "stderr"].map((name) => new TextDecoder().decode(python.FS.readFile(`/tmp/${name}`)));
    streams.write(2, errors);
    streams.write(1, output.slice(0, MOST_OUTPUT));
    return output.length > MOST_OUTPUT ? { ...ending, ending: "long" } : ending;
  },
);
