// Runs a program that Clang has compiled.

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

import { Halt, exitWith, isExhaustion, serve } from "./outcome.js";

/** @type {WebAssembly.Module} */
let module;

serve(
  async (bytes) => {
    module = await WebAssembly.compile(bytes);
    return "";
  },
  async (input, streams) => {
    const stdin = new File(new TextEncoder().encode(input));
    const outputs = [1, 2].map((descriptor) => {
      const decoder = new TextDecoder();
      return new ConsoleStdout((bytes) => streams.write(descriptor, decoder.decode(bytes, { stream: true })));
    });
    const devices = new PreopenDirectory("/dev", new Map([["stdin", stdin]]));
    const wasi = new WASI(["main"], [], [new OpenFile(stdin), ...outputs, devices], { debug: false });
    let instance;
    try {
      instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
    } catch {
      return { ending: "lacks-memory" };
    }
    try {
      return exitWith(wasi.start(/** @type {any} */ (instance)));
    } catch (thrown) {
      if (thrown instanceof Halt) return thrown.ending;
      const isOutOfRoom = isExhaustion(thrown) || streams.errors.includes("bad_alloc");
      return { ending: isOutOfRoom ? "exhausted" : "crashed", detail: `${thrown}` };
    }
  },
);
