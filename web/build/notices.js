// The licences of all that the site hands out.

import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";

import { TARGET, run } from "./tools.js";

const WITHIN = `Pyodide holds CPython (PSF-2.0), and its source is at https://github.com/pyodide/pyodide.
@yowasp/clang holds LLVM, Clang, LLD and libc++ (Apache-2.0 WITH LLVM-exception), and wasi-libc.
The maps' lettering is DejaVu Sans:\n\n${readFileSync("../LICENSE-DEJAVU", "utf8")}`;

/** @typedef {{name: string, version: string, license: string, folder: string}} Package */

/** @returns {Package[]} */
function crates() {
  const tree = run("cargo", ["tree", "--locked", "--package=outpace-web", `--target=${TARGET}`, "--edges=normal,no-proc-macro", "--prefix=none"]);
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {(Package & {manifest_path: string})[]} */
  const all = JSON.parse(run("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`])).packages;
  return all.filter((crate) => used.has(`${crate.name} v${crate.version}`)).map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** @param {string[]} bundled The paths of the files that went into the scripts. */
export function notices(bundled) {
  const folders = new Set(bundled.flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  /** @type {Package[]} */
  const packages = [...folders].map((folder) => ({ ...JSON.parse(readFileSync(`${folder}/package.json`, "utf8")), folder }));
  const sections = [...packages, ...crates()].map(({ name, version, license, folder }) => {
    const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name));
    return [`${name} ${version}: ${license}`, ...files.map((file) => readFileSync(`${folder}/${file.name}`, "utf8"))].join("\n\n");
  });
  return [`outpace\n\n${readFileSync("../LICENSE-MIT", "utf8")}`, WITHIN, ...sections].join(`\n\n${"=".repeat(80)}\n\n`);
}
