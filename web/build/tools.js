// Rust's tools.

import { execFileSync } from "node:child_process";

export const TARGET = "wasm32-unknown-unknown";

/**
 * Gives what it printed.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
}
