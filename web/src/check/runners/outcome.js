// What all runners share.

import { expose } from "comlink";

/**
 * @typedef {object} Ending
 * @property {"finished" | "crashed" | "slow" | "long" | "exhausted" | "lacks" | "lacks-memory" | "lacks-system-call"} ending
 * @property {string} [status] Its exit status, if it failed with one.
 * @property {string} [detail] How else it crashed, or what the browser lacks.
 * @property {boolean} [isSpent] Whether the next run needs a fresh worker.
 * @typedef {Ending & {detail: string, output: string, errors: string, seconds: number}} Outcome
 * @typedef {object} Runner
 * @property {(program: any, files: Record<string, ArrayBuffer>) => Promise<string>} prepare It gives any syntax error.
 * @property {(input: string, seconds: number) => Promise<Outcome>} run
 */

/** As for the command. */
export const MOST_OUTPUT = 16 << 20;
const MOST_ERRORS_KEPT = 1 << 16;

/** Thrown through a program, to end it. */
export class Halt {
  /** @param {Ending} ending */
  constructor(ending) {
    this.ending = ending;
  }
}

/**
 * @param {number} status
 * @returns {Ending}
 */
export const exitWith = (status) => (status ? { ending: "crashed", status: `${status}` } : { ending: "finished" });

/** What a program prints. */
export class Streams {
  output = "";
  errors = "";

  /**
   * @param {number} descriptor
   * @param {string} text
   */
  write(descriptor, text) {
    if (descriptor === 1) this.output += text;
    else if ((this.errors += text).length > 2 * MOST_ERRORS_KEPT) this.errors = this.errors.slice(-MOST_ERRORS_KEPT);
    if (this.output.length > MOST_OUTPUT) throw new Halt({ ending: "long" });
  }
}

/**
 * @param {Runner["prepare"]} prepare
 * @param {(input: string, streams: Streams, seconds: number) => Promise<Ending>} run
 */
export function serve(prepare, run) {
  /** @type {Runner} */
  const runner = {
    prepare,
    async run(input, limit) {
      const [streams, began] = [new Streams(), performance.now()];
      const ending = await run(input, streams, limit);
      const seconds = (performance.now() - began) / 1000;
      const [output, errors] = [streams.output, streams.errors].map((text) => new TextDecoder().decode(new TextEncoder().encode(text)));
      return { detail: "", ...ending, ...(seconds > limit && { ending: "slow" }), output, errors, seconds };
    },
  };
  expose(runner, Reflect.get(self, "port"));
}

/**
 * Whether the browser's own stack or memory ran out. Each browser has its words for it.
 * @param {unknown} thrown
 */
export const isExhaustion = (thrown) => /call stack size|too much recursion|out of memory|allocation failed/i.test(`${thrown}`);
