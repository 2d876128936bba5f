// Compiles the engine to WebAssembly, and writes it into `src/engine` with the JavaScript that calls it.

import { existsSync } from "node:fs";

import { TARGET, run } from "./tools.js";

if (!existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]).trim())) run("rustup", ["target", "add", TARGET]);
const simd = `target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
const options = ["--locked", "--profile=web", `--target=${TARGET}`, `--config=${simd}`, "--message-format=json-render-diagnostics"];
const messages = run("cargo", ["build", "--package=outpace-web", ...options]).trim().split("\n");
const modules = messages.flatMap((line) => JSON.parse(line).executable ?? []);
run("cargo", ["run", "--locked", "--package=outpace-bind", "--features=bind", "--", "src/engine", ...modules]);
