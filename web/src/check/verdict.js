// A check's result, on the page. What a program printed is only ever set as text.

import { linkTo } from "../address.js";
import { make, part } from "../dom.js";
import { message } from "../say.js";

/**
 * @typedef {object} Finding
 * @property {{verdict: string, failure: {input: string, detail: string, cause: string[]} | null}} report As the command's JSON.
 * @property {string} headline
 * @property {string[]} advice
 * @property {[string, string] | null} glimpses Of the right output, and of the program's.
 * @property {string | null} sizes
 */

const MOST_SHOWN = 4000;

/** @param {string} text */
const verbatim = (text) => Object.assign(make("pre", text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text), { translate: false, tabIndex: 0 });

/**
 * @param {string} verdict
 * @param {HTMLElement[]} content
 */
function show(verdict, content) {
  part("verdict").dataset.verdict = verdict;
  part("verdict").replaceChildren(...(verdict ? [make("h2", verdict === "?" ? message("no-verdict", "No verdict") : verdict)] : []), ...content);
  if (verdict) part("verdict").scrollIntoView({ block: "nearest" });
}

export const clearVerdict = () => show("", []);

/** @param {string} rules */
export function showJavaCommand(rules) {
  const words = message("java-needs-command", "Java does not run in a browser. Install outpace, and run this command:");
  show("", [make("p", words), verbatim(`outpace check ${rules} Main.java`)]);
}

/**
 * @param {string} words
 * @param {string} said By a compiler, if by any.
 */
export function showNoVerdict(words, said = "") {
  show("?", [make("p", words), ...(said ? [verbatim(said)] : [])]);
}

/** @param {Finding} finding */
export async function showFinding({ report, headline, advice, glimpses, sizes }) {
  /** @type {HTMLElement[]} */
  const content = [make("p", headline)];
  if (report.failure && glimpses) {
    const { input, detail, cause } = report.failure;
    const link = await linkTo(input).catch(() => null);
    const file = { href: URL.createObjectURL(new Blob([input])), download: "input.txt" };
    const offer = link ? message("open-in-play", "Open this map in Play") : message("download-input", "Download this input");
    const [right, yours] = [message("right-answer", "Right answer:"), message("your-answer", "Your answer:")];
    content.push(
      input.length > MOST_SHOWN ? make("p", sizes ?? "") : verbatim(input),
      Object.assign(make("a", offer), link ? { href: `#${link}` } : file),
      make("dl", make("dt", right), make("dd", glimpses[0]), make("dt", yours), make("dd", glimpses[1])),
      make("p", detail),
      ...(cause.length ? [verbatim(cause.join("\n"))] : []),
      Object.assign(make("p", ...(advice.length ? [advice.join("\n")] : [])), { className: "advice" }),
    );
  }
  const json = Object.assign(make("pre", JSON.stringify(report, null, 1)), { id: "json", translate: false });
  show(report.verdict, [...content, make("details", make("summary", "JSON"), json)]);
}
