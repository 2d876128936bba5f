// The page's elements.

export { make } from "../../crates/outpace-draw/viewer/panel.js";

/** @param {string} id */
export const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Gives a menu these entries, and keeps its choice if that is among them.
 * @param {HTMLElement & {value: string}} menu
 * @param {[string, string][]} entries Each has its words, and its value.
 */
export function offer(menu, entries, chosen = menu.value) {
  menu.replaceChildren(...entries.map(([words, value]) => new Option(words, value, false, value === chosen)));
}

/**
 * With no words, it is hidden. With no share, it only shows that work goes on.
 * @param {string} id
 * @param {string} words
 * @param {number} [share]
 */
export function showProgress(id, words, share) {
  const [label, bar] = /** @type {HTMLElement} */ (part(id).firstElementChild).children;
  part(id).hidden = !words;
  label.textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", `${share}`);
}
