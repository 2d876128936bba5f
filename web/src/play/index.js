// "Play": a map's text, its answer and its picture, kept in step. The text is the truth, and holds the undo history.

import { redo, undo } from "@codemirror/commands";

import firstMap from "../../../examples/fire.txt";
import { linkTo, mapIn } from "../address.js";
import { startWorker } from "../assets.js";
import { offer, part } from "../dom.js";
import { Editor } from "../editor.js";
import { Sketch } from "../engine/play.js";
import { inTurn } from "../in-turn.js";
import { allRules, rulesMenu } from "../rules.js";
import { language, message, problemOf } from "../say.js";
import { Stage } from "../stage.js";
import { keep } from "../store.js";
import { Brush } from "./brush.js";
import { Lesson } from "./lesson.js";
import { traps } from "./traps.js";

/** @typedef {{rules: string, sizes: [number, number][], notes: string[]}} About */

/**
 * @param {string} text
 * @param {string | undefined} rules They are taken only for a text that is not recognised.
 */
function read(text, rules) {
  try {
    return new Sketch(text);
  } catch (thrown) {
    if (!rules) throw thrown;
    return new Sketch(text, rules);
  }
}

export class Play {
  /**
   * @param {WebAssembly.Module} engine
   * @param {string | undefined} keptText
   */
  constructor(engine, keptText) {
    this.drawer = /** @type {typeof startWorker<import("./worker.js").Methods>} */ (startWorker)("play-worker").call;
    this.drawer.start(engine, language());
    const label = message("paste-a-map", "Paste a contest map here");
    this.editor = new Editor(part("map-text"), keptText ?? firstMap, label, () => this.isEditing || this.read());
    const hint = message("drawing-hint", "Drag to draw, or pick a cell with the arrows and press Enter. To move the map instead, choose Look.");
    this.stage = new Stage(part("race-stage"), hint, "#finder { display: none; }");
    this.brush = new Brush((tool, cells, stroke) => this.edit((sketch) => sketch.paint(this.number, tool, new Uint32Array(cells)), stroke));
    this.lesson = new Lesson((text) => this.editor.replace(text));
    this.tab = "";
    /** What the text holds, unless it is bad. @type {Sketch | null} */
    this.sketch = null;
    /** The rules to read an unrecognised text by. @type {string | undefined} */
    this.chosenRules = undefined;
    /** Whether the text is following the sketch, and need not be read. */
    this.isEditing = false;
    /** @type {object | undefined} */
    this.lastStroke = undefined;
    this.isNewRace = true;
    this.draw = inTurn(() => this.showPicture());
    this.publish = inTurn(() => this.showAddress());
    this.bind();
  }

  /** Of the case in view, from 0. */
  get number() {
    return Number(part("case").value);
  }

  /** @param {string} tab */
  async enter(tab) {
    this.tab = tab;
    part("race").hidden = tab !== "play";
    part("lesson").hidden = tab !== "lesson";
    this.stage.viewer?.pause();
    if (!["play", "lesson"].includes(tab)) return;
    try {
      const text = await mapIn(location.hash);
      this.isNewRace ||= text !== null;
      if (text !== null) this.editor.replace(text);
      else if (tab === "lesson" && this.editor.text === firstMap) this.editor.replace(traps()[0].text);
    } finally {
      this.read();
    }
  }

  read() {
    this.sketch?.free();
    this.sketch = null;
    try {
      this.sketch = read(this.editor.text, this.chosenRules);
      part("answer").value = this.sketch.answer();
      this.showProblem(null);
    } catch (thrown) {
      this.sketch = null;
      part("answer").value = "";
      this.showProblem(thrown);
    }
    this.follow();
  }

  /**
   * @param {(sketch: Sketch) => void} change
   * @param {object} [stroke] One undo takes back all of its changes.
   */
  edit(change, stroke) {
    const { sketch, editor } = this;
    if (!sketch) return;
    try {
      change(sketch);
      part("answer").value = sketch.answer();
      this.showProblem(null);
    } catch (thrown) {
      return this.showProblem(thrown);
    }
    this.isEditing = true;
    const goesOn = stroke !== undefined && stroke === this.lastStroke;
    if (editor.replace(sketch.text(), goesOn ? "joined" : "separate")) this.lastStroke = stroke;
    this.isEditing = false;
    this.follow();
  }

  /** @param {unknown} thrown */
  showProblem(thrown) {
    const problem = thrown ? problemOf(thrown) : null;
    part("map-problem").textContent = problem?.message ?? "";
    this.editor.markFault(problem?.position?.[0] ?? 0);
  }

  /** Brings the controls, the picture and the address into step with the sketch. */
  follow() {
    for (const id of ["race-stage", "steps"]) part(id).classList.toggle("stale", !this.sketch);
    if (this.sketch) this.showControls(JSON.parse(this.sketch.about()));
    this.draw();
    this.publish();
  }

  /** @param {About} about */
  showControls(about) {
    const rules = allRules().find(({ name }) => name === about.rules);
    part("rules").value = about.rules;
    part("map-legend").textContent = rules?.legend ?? "";
    part("map-notes").textContent = about.notes.join(" ");
    part("case-field").hidden = about.sizes.length < 2;
    offer(part("case"), about.sizes.map((size, number) => [`${number + 1}: ${size.join("×")}`, `${number}`]));
    [part("rows").valueAsNumber, part("cols").valueAsNumber] = about.sizes[this.number];
    part("cols").disabled = rules?.isSquare ?? false;
    this.brush.allow({ goal: rules?.hasGoal, runner: !rules?.isFixed });
  }

  async showPicture() {
    const { sketch, editor } = this;
    if (sketch && this.tab === "lesson") this.lesson.show(() => JSON.parse(sketch.lesson(this.number)), editor.text);
    if (!sketch || this.tab !== "play") return;
    const marked = this.brush.marks.length;
    const scene = await this.drawer.scene(editor.text, part("rules").value, this.number).catch((thrown) => this.showProblem(thrown));
    part("race-stage").classList.toggle("stale", !scene || !this.sketch);
    if (!scene || this.tab !== "play") return;
    const viewer = this.stage.show(scene);
    this.brush.attach(viewer, marked);
    if (this.isNewRace && !matchMedia("(prefers-reduced-motion)").matches && viewer.layer.name === "Race") viewer.togglePlay();
    this.isNewRace = false;
  }

  /** @param {string} link To a map, which is to open in this tab. */
  hashOf(link) {
    return `#${this.tab === "lesson" ? "tab=lesson&" : ""}${link}`;
  }

  async showAddress() {
    const address = location.hash;
    // Browsers limit how often an address may change.
    await new Promise((resolve) => setTimeout(resolve, 350));
    const { text } = this.editor;
    part("copied").textContent = "";
    keep("map", text);
    const link = await linkTo(text).catch(() => "");
    // A new link may have come meanwhile.
    if (address === location.hash && ["play", "lesson"].includes(this.tab) && !part("trouble").textContent) {
      history.replaceState(null, "", this.hashOf(link));
    }
  }

  bind() {
    const { editor } = this;
    offer(part("rules"), rulesMenu());
    part("rules").onchange = () => {
      const rules = part("rules").value;
      this.chosenRules = this.sketch ? undefined : rules;
      if (this.sketch) this.edit((sketch) => sketch.convert(this.number, rules));
      else this.read();
    };
    part("case").onchange = () => this.follow();
    part("rows").onchange = part("cols").onchange = () => {
      const [rows, cols] = [part("rows"), part(part("cols").disabled ? "rows" : "cols")];
      const size = /** @type {const} */ ([rows.valueAsNumber, cols.valueAsNumber]);
      if (rows.reportValidity() && cols.reportValidity()) this.edit((sketch) => sketch.resize(this.number, ...size));
    };
    part("undo").onclick = () => undo(editor.view);
    part("redo").onclick = () => redo(editor.view);
    part("race-stage").onkeydown = ({ ctrlKey, metaKey, shiftKey, code }) => {
      if ((ctrlKey || metaKey) && ["KeyZ", "KeyY"].includes(code)) (shiftKey || code === "KeyY" ? redo : undo)(editor.view);
    };
    part("copy-link").onclick = async () => {
      const link = new URL(this.hashOf(await linkTo(editor.text)), location.href).href;
      const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      part("copied").textContent = isCopied ? message("copied", "Copied.") : message("copy-from-address", "Copy it from the address bar.");
    };
  }
}
