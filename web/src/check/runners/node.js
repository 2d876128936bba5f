// As much of Node.js as a judge's users reach for. Asking for more gives no verdict.

import { Buffer } from "buffer";
import { EventEmitter } from "events";

import { Halt, exitWith } from "./outcome.js";

/** @import { Ending, Streams } from "./outcome.js" */

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return value.length ? `[ ${value.join(", ")} ]` : "[]";
  return Object.is(value, -0) ? "-0" : String(value);
}

/** @param {unknown[]} values */
function format([first, ...rest]) {
  const fill = (/** @type {string} */ mark) => (mark === "%%" ? "%" : rest.length ? shown(rest.shift()) : mark);
  const start = typeof first === "string" && rest.length ? first.replace(/%[sdif%]/g, fill) : shown(first);
  return [start, ...rest.map(shown)].join(" ");
}

/** The world of one run. */
export class Node {
  /**
   * @param {string} input
   * @param {Streams} streams
   */
  constructor(input, streams) {
    this.input = input;
    this.streams = streams;
    /** Set once, even if the program catches what was thrown. @type {Ending | null} */
    this.ending = null;
    /** What is to be called once the program is idle, in order. @type {Map<number, () => void>} */
    this.tasks = new Map();
    this.lastTask = 0;
    this.stdin = this.makeStdin();
    this.process = this.only("process", {
      stdin: this.stdin,
      stdout: this.makeStream("process.stdout", 1),
      stderr: this.makeStream("process.stderr", 2),
      platform: "linux",
      argv: ["node", "main.js"],
      execArgv: [],
      env: {},
      exitCode: 0,
      exit: (status = 0) => this.halt(exitWith(status)),
      nextTick: (/** @type {Function} */ task, /** @type {unknown[]} */ ...args) => queueMicrotask(() => task(...args)),
      on: (/** @type {string} */ event, /** @type {() => void} */ task) => this.events.on(event, task),
    });
    this.events = new EventEmitter();
  }

  /**
   * @param {Ending} ending
   * @returns {never}
   */
  halt(ending) {
    throw new Halt((this.ending ??= ending));
  }

  /**
   * @template {object} Members
   * @param {string} name
   * @param {Members} members
   */
  only(name, members) {
    const isProbe = (/** @type {string | symbol} */ key) => typeof key === "symbol" || key === "then";
    const get = (/** @type {Members} */ target, /** @type {string | symbol} */ key) => {
      return key in target || isProbe(key) ? Reflect.get(target, key) : this.halt({ ending: "lacks", detail: `${name}.${String(key)}` });
    };
    return new Proxy(members, { get });
  }

  /** @param {() => void} task */
  later(task) {
    this.tasks.set(++this.lastTask, task);
    return this.lastTask;
  }

  /**
   * @param {number} descriptor
   * @param {string | Uint8Array} data
   */
  write(descriptor, data) {
    if (this.ending) this.halt(this.ending);
    this.streams.write(descriptor, typeof data === "string" ? data : Buffer.from(data).toString());
    return data.length;
  }

  /**
   * @param {string} name
   * @param {number} descriptor
   */
  makeStream(name, descriptor) {
    /** @type {(data?: string | Uint8Array, ...more: unknown[]) => boolean} */
    const write = (data = "", ...more) => {
      this.write(descriptor, data);
      for (const task of more) if (task instanceof Function) this.later(() => task());
      return true;
    };
    return this.only(name, { fd: descriptor, isTTY: false, write, end: write });
  }

  makeStdin() {
    let isText = false;
    const chunk = () => (isText ? this.input : Buffer.from(this.input));
    const stdin = Object.assign(new EventEmitter(), {
      fd: 0,
      isTTY: false,
      setEncoding: () => ((isText = true), stdin),
      resume: () => stdin,
      pause: () => stdin,
      destroy: () => stdin,
      async *[Symbol.asyncIterator]() {
        yield chunk();
      },
    });
    this.later(() => {
      if (stdin.listenerCount("readable")) this.halt({ ending: "lacks", detail: "process.stdin.read" });
      if (stdin.listenerCount("data")) stdin.emit("data", chunk());
      stdin.emit("end");
      stdin.emit("close");
    });
    return this.only("process.stdin", stdin);
  }

  makeReader() {
    const lines = this.input.replace(/\n$/, "").split("\n");
    /** @type {((line: string) => void) | null} */
    let asker = null;
    let isClosed = false;
    const reader = Object.assign(new EventEmitter(), {
      close() {
        if (!isClosed) {
          isClosed = true;
          reader.emit("close");
        }
      },
      question(/** @type {string} */ _prompt, /** @type {(line: string) => void} */ answer) {
        asker = answer;
      },
      pause() {},
      resume() {},
      setPrompt() {},
      prompt() {},
      async *[Symbol.asyncIterator]() {
        yield* lines;
      },
    });
    // Like Node.js, it gives all the lines that it has read, even after `close`.
    this.later(() => {
      for (const line of lines) {
        const waiting = asker;
        asker = null;
        if (waiting) waiting(line);
        else reader.emit("line", line);
      }
      this.later(() => reader.close());
    });
    return this.only("readline", reader);
  }

  makeFiles() {
    const isStdin = (/** @type {unknown} */ file) => file === 0 || file === "/dev/stdin" || file === "dev/stdin";
    const opened = (/** @type {unknown} */ file) => {
      if (!isStdin(file)) throw new Error(`ENOENT: no such file or directory, open '${file}'`);
      return 0;
    };
    let unread = Buffer.from(this.input);
    /** @type {(file: unknown, options?: any) => string | Uint8Array} */
    const readFileSync = (file, options) => (opened(file), typeof options === "string" || options?.encoding ? this.input : Buffer.from(this.input));
    /** @type {(file: unknown, into: Uint8Array, offset?: number, length?: number) => number} */
    const readSync = (file, into, offset = 0, length = into.length - offset) => {
      const taken = unread.subarray(opened(file), length);
      into.set(taken, offset);
      unread = unread.subarray(taken.length);
      return taken.length;
    };
    /** @type {(file: unknown, data: string | Uint8Array) => number} */
    const writeSync = (file, data) => this.write(file === 1 || file === "/dev/stdout" ? 1 : 2, data);
    const createReadStream = (/** @type {unknown} */ file) => (opened(file), this.stdin);
    return { readFileSync, readSync, writeSync, writeFileSync: writeSync, openSync: opened, existsSync: isStdin, createReadStream };
  }

  /** The names that a program finds defined. */
  scope() {
    const join = (/** @type {string[]} */ ...parts) => parts.filter(Boolean).join("/");
    /** @type {Record<string, object>} */
    const modules = {
      fs: this.makeFiles(),
      readline: { createInterface: () => this.makeReader() },
      path: { join, resolve: join },
      os: { EOL: "\n" },
      buffer: { Buffer },
      process: this.process,
    };
    const module = { exports: {} };
    const require = (/** @type {string} */ name) => {
      const bare = name.replace("node:", "");
      return Object.hasOwn(modules, bare) ? this.only(bare, modules[bare]) : this.halt({ ending: "lacks", detail: name });
    };
    const print = (/** @type {number} */ descriptor) => (/** @type {unknown[]} */ ...values) => {
      this.write(descriptor, `${values.length ? format(values) : ""}\n`);
    };
    /** @type {(task: Function, ...args: unknown[]) => number} */
    const setImmediate = (task, ...args) => this.later(() => task(...args));
    return {
      require: Object.assign(require, { main: module }),
      module,
      exports: module.exports,
      process: this.process,
      console: this.only("console", { log: print(1), info: print(1), debug: print(1), error: print(2), warn: print(2), assert() {} }),
      Buffer,
      global: globalThis,
      __dirname: "",
      __filename: "main.js",
      setImmediate,
      setTimeout: (/** @type {Function} */ task, /** @type {unknown} */ _delay, /** @type {unknown[]} */ ...args) => setImmediate(task, ...args),
      setInterval: () => this.halt({ ending: "lacks", detail: "setInterval" }),
      clearTimeout: (/** @type {number} */ task) => this.tasks.delete(task),
    };
  }
}
