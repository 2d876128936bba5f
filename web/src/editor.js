// A box for a map or a program. Tab leaves it, as it leaves any other control.

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number>} */
const blame = StateEffect.define();

const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const line = effects.find((effect) => effect.is(blame))?.value;
    if (line === undefined) return marks.map(changes);
    return Decoration.set(line ? Decoration.line({ class: "faulty" }).range(newDoc.line(Math.min(line, newDoc.lines)).from) : []);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {string} text
   * @param {string} label
   * @param {() => void} onchange
   * @param {import("@codemirror/state").Extension} more
   */
  constructor(parent, text, label, onchange, more = []) {
    const extensions = [
      more,
      lineNumbers(),
      history(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      placeholder(label),
      faultyLine,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onchange()),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * Changes only what differs, so that the cursor and the scrolling stay. Gives whether anything did.
   * @param {string} text
   * @param {"separate" | "joined"} undo Whether one undo takes back the last change too.
   */
  replace(text, undo = "separate") {
    const old = this.text;
    let [from, to, end] = [0, old.length, text.length];
    for (const step of [4096, 1]) {
      while (from + step <= to && old.slice(from, from + step) === text.slice(from, from + step)) from += step;
    }
    for (const step of [4096, 1]) {
      while (Math.min(to, end) - step >= from && old.slice(to - step, to) === text.slice(end - step, end)) [to, end] = [to - step, end - step];
    }
    if (from === to && from === end) return false;
    this.view.dispatch({ changes: { from, to, insert: text.slice(from, end) }, userEvent: undo === "joined" ? "input.type.compose" : "input" });
    return true;
  }

  /** @param {number} line From 1, or 0 for none. */
  markFault(line) {
    if (line || this.view.state.field(faultyLine).size) this.view.dispatch({ effects: blame.of(line) });
  }
}
