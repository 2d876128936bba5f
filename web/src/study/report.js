// An answer's words, and the command that gives them.

import { make, part } from "../dom.js";
import { say } from "../say.js";

/** @import { Answer } from "./worker.js" */
/** @typedef {{scenario: string, places: string | null, people: string | null, snap: number | null, columns: string[] | null}} Settings */

/** @param {string} word */
const quoted = (word) => (/^[\w./,=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * @param {Answer} answer
 * @param {Settings} settings
 * @param {boolean} compares
 */
export function showReport({ paragraphs, whatIf }, { scenario, places, ...options }, compares) {
  part("report").replaceChildren(...paragraphs.map(([kind, words]) => {
    if (kind === "lines") return Object.assign(make("pre", words.replace(/\S.*/g, say)), { tabIndex: 0 });
    const heading = kind === "prose" ? [] : [make("b", say(kind === "note" ? "Note:" : "Warning:")), " "];
    return Object.assign(make("p", ...heading, say(words)), { className: kind });
  }));
  const question = whatIf && compares ? ["compare", scenario, whatIf[0]] : ["deadline", whatIf?.[0] ?? scenario];
  const flags = Object.entries(places ? { places, ...options } : {}).flatMap(([name, value]) => (value === null ? [] : [`--${name}`, `${value}`]));
  part("command").textContent = ["outpace", ...question, ...flags].map(quoted).join(" ");
}
