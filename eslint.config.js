import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz", "web/dist", "web/src/engine"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["crates/outpace-cli/tests/programs/**", "examples/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["web/src/**"], languageOptions: { globals: { ASSETS: "readonly" } } },
  { files: ["web/{build,tests,benches}/**"], languageOptions: { globals: globals.node } },
];
