// Runs a stranger's program in a worker, in a frame that has no origin and no network.

import { wrap } from "comlink";

import { make } from "../dom.js";
import { message, refusal } from "../say.js";

/** @import { Outcome, Runner } from "./runners/outcome.js" */

/** A runner that can stop its own program has so many more seconds to do it in. */
const GRACE = 0.3;
const FOR_STARTING = 180;

/**
 * Gives `null` if the time runs out.
 * @template Value
 * @param {number} seconds
 * @param {Promise<Value>} promise
 */
function within(seconds, promise) {
  let timer = 0;
  /** @type {Promise<null>} */
  const alarm = new Promise((resolve) => (timer = window.setTimeout(resolve, seconds * 1000, null)));
  return Promise.race([promise, alarm]).finally(() => clearTimeout(timer));
}

export class Sandbox {
  /**
   * @param {string} runner Its script.
   * @param {string | Uint8Array} program
   * @param {Record<string, ArrayBuffer>} files What the runner needs.
   */
  constructor(runner, program, files) {
    this.makings = { runner, program, files };
    /** @type {HTMLIFrameElement | null} */
    this.frame = null;
    /** @type {import("comlink").Remote<Runner> | null} */
    this.runner = null;
  }

  /** Gives the program's syntax error, if it has one. */
  async start() {
    const frame = (this.frame = Object.assign(make("iframe"), { src: "sandbox.html", hidden: true }));
    frame.sandbox.add("allow-scripts");
    await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(this.makings.runner, "*", [port2]);
    this.runner = wrap(port1);
    const said = await within(FOR_STARTING, this.runner.prepare(this.makings.program, this.makings.files));
    if (said === null) {
      throw refusal(message("browser-cannot-run", "the browser could not run the program"), message("use-the-command", "use the command"));
    }
    return `${said}`;
  }

  /**
   * @param {string} input
   * @param {number} seconds
   * @returns {Promise<Outcome>}
   */
  async run(input, seconds) {
    if (!this.runner) await this.start();
    const outcome = await within(seconds + GRACE, /** @type {import("comlink").Remote<Runner>} */ (this.runner).run(input, seconds));
    if (!outcome || outcome.isSpent) this.end();
    return outcome ?? { ending: "slow", detail: "", output: "", errors: "", seconds };
  }

  /** A worker ends with its frame. */
  end() {
    this.frame?.remove();
    this.frame = this.runner = null;
  }
}
