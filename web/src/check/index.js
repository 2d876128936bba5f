// "Check my code": the form, and the source in each language.

import { insertNewlineAndIndent } from "@codemirror/commands";
import { cppLanguage } from "@codemirror/lang-cpp";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { loadText } from "../assets.js";
import { offer, part, showProgress } from "../dom.js";
import { Editor } from "../editor.js";
import { rulesMenu } from "../rules.js";
import { message, problemOf } from "../say.js";
import { keep, recall } from "../store.js";
import { Trial, toolsFor } from "./trial.js";
import { clearVerdict, showFinding, showJavaCommand, showNoVerdict } from "./verdict.js";

const grammar = new Compartment();
/** @type {Editor} */
let editor;
/** @type {Trial | null} */
let trial = null;

const isCompiled = () => ["c", "cpp"].includes(part("tongue").value);
const save = () => keep("solution", { text: editor.text, tongue: part("tongue").value, rules: part("judge").value });

/**
 * Whether it has a `long` that is not half of `long long`.
 * @param {string} source
 */
const hasLoneLong = (source) => /\blong\b/.test(source.replace(/\/\/.*|\/\*[^]*?\*\/|\blong\s+(long|double)\b/g, ""));

function stop() {
  trial?.end();
  trial = null;
  showProgress("work", "");
  const hadFocus = document.activeElement === part("stop");
  part("run").hidden = false;
  part("stop").hidden = true;
  if (hadFocus) part("run").focus();
}

function settle() {
  const tongue = part("tongue").value;
  stop();
  clearVerdict();
  editor.view.dispatch({ effects: grammar.reconfigure({ js: javascriptLanguage, py: pythonLanguage }[tongue] ?? cppLanguage) });
  part("clang-note").hidden = !isCompiled();
  part("run").disabled = part("example").disabled = tongue === "java";
  if (tongue === "java") showJavaCommand(part("judge").value);
  else toolsFor(tongue).catch((thrown) => showNoVerdict(problemOf(thrown).message));
  save();
}

async function check() {
  const { text } = editor;
  if (trial || part("run").disabled) return;
  if (!text.trim()) return showNoVerdict(message("paste-first", "Paste your solution first, or try the example."));
  const wrong = ["seed", "cases", "limit"].map(part).find((field) => !field.checkValidity());
  if (wrong) return wrong.closest("details")?.toggleAttribute("open", true), wrong.reportValidity();
  const settings = {
    rules: part("judge").value,
    seed: part("seed").value ? part("seed").valueAsNumber : Math.floor(Math.random() * 1e6),
    cases: part("cases").valueAsNumber,
    timeLimit: part("limit").valueAsNumber || null,
  };
  const started = (trial = new Trial());
  const hadFocus = document.activeElement === part("run");
  clearVerdict();
  part("run").hidden = true;
  part("stop").hidden = false;
  if (hadFocus) part("stop").focus();
  try {
    const found = await started.run(part("tongue").value, text, settings);
    if (started !== trial) return;
    if (typeof found === "string") showNoVerdict(message("cannot-build", "It could not be built here:"), found);
    else if (found.report.failure && isCompiled() && hasLoneLong(text)) {
      showNoVerdict(message("long-has-32-bits", "It failed, but a long has 32 bits here, and 64 at a judge. Write long long or int for each, and check again."));
    } else await showFinding(found);
  } catch (thrown) {
    if (started === trial) showNoVerdict(problemOf(thrown).message);
  }
  if (started === trial) stop();
}

export async function start() {
  const kept = await recall("solution");
  offer(part("judge"), rulesMenu(), kept?.rules);
  part("tongue").value = kept?.tongue ?? "js";
  const keys = keymap.of([{ key: "Mod-Enter", run: () => (check(), true) }, { key: "Enter", run: insertNewlineAndIndent }]);
  const extensions = [keys, grammar.of([]), indentUnit.of("    "), syntaxHighlighting(classHighlighter)];
  const label = message("paste-a-solution", "Paste your solution here, just as you would give it to the judge");
  editor = new Editor(part("source"), kept?.text ?? "", label, save, extensions);
  part("tongue").onchange = part("judge").onchange = settle;
  part("run").onclick = check;
  part("stop").onclick = stop;
  part("example").onclick = async () => {
    editor.replace(await loadText(`wrong_fire.${part("tongue").value}`));
    part("judge").value = "boj-4179";
    settle();
    check();
  };
  settle();
}
