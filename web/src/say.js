// The reader's language, and what went wrong, in it.

import { Korean } from "./engine/play.js";

/** @typedef {{message: string, position?: [number, number] | null}} Problem */

/** @type {Korean | null} */
let korean = null;

/** @param {string} english */
export const say = (english) => korean?.say(english) ?? english;

export const isKorean = () => korean !== null;

/** @param {string} catalogue */
export function speakKorean(catalogue) {
  korean = new Korean(catalogue);
  document.documentElement.lang = "ko";
  translate(document.body);
}

/**
 * The words that markup came with.
 * @param {HTMLElement} root
 */
export function translate(root) {
  for (const element of root.querySelectorAll("*")) {
    for (const name of ["aria-label", "title", "placeholder"]) {
      const words = element.getAttribute(name);
      if (words) element.setAttribute(name, say(words));
    }
    for (const node of element.closest("[translate=no]") ? [] : element.childNodes) {
      if (node instanceof Text) node.data = node.data.replace(/\S(.*\S)?/, say);
    }
  }
}

/**
 * The engine throws JSON. Anything else is the browser's own failure.
 * @param {unknown} thrown
 * @returns {Problem}
 */
export function problemOf(thrown) {
  const problem = typeof thrown === "string" ? JSON.parse(thrown) : { message: `the browser could not go on: ${thrown}\nhelp: reload the page, or use the command` };
  return { ...problem, message: say(problem.message) };
}

/**
 * Something to throw, in the engine's form.
 * @param {string} message
 * @param {string} cure
 */
export const refusal = (message, cure) => JSON.stringify({ message: `${message}\nhelp: ${cure}` });
