// Starts the site, and shows the tab that the address names.

import { load, loadText } from "./assets.js";
import { part } from "./dom.js";
import startEngine, { set_language } from "./engine/play.js";
import { Play } from "./play/index.js";
import { language, problemOf, speakKorean } from "./say.js";
import { keep, recall } from "./store.js";

/** @type {Record<string, () => Promise<{start: () => Promise<void>}>>} */
const LATER = { check: () => import("./check/index.js"), study: () => import("./study/index.js") };

/** @param {unknown} thrown */
function showTrouble(thrown) {
  part("trouble").textContent = problemOf(thrown).message;
}

async function chooseLanguage() {
  const wanted = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => ["en", "ko"].includes(tag));
  if (((await recall("language")) ?? wanted) === "ko") {
    await speakKorean(await loadText("ko.ftl"));
    Object.assign(part("language"), { textContent: "English", lang: "en" });
  }
  set_language(language());
  part("language").onclick = () => keep("language", language() === "ko" ? "en" : "ko").then(() => location.reload());
}

/** @param {Play} play */
async function route(play) {
  const named = location.hash.match(/^#tab=(lesson|check|study)\b/)?.[1] ?? "play";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("data-tab") === named ? "page" : null;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== (named === "lesson" ? "play" : named);
  part("trouble").textContent = "";
  await play.enter(named);
  const later = LATER[named];
  delete LATER[named];
  await (await later?.())?.start();
  document.body.dataset.tab = named;
}

addEventListener("unhandledrejection", (event) => showTrouble(event.reason));
// A file that misses its target would take the page's place.
document.ondragover = document.ondrop = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());

try {
  const engine = await WebAssembly.compile((await load(["play_bg.wasm"]))["play_bg.wasm"]);
  await startEngine({ module_or_path: engine });
  await chooseLanguage();
  const play = new Play(engine, await recall("map"));
  addEventListener("hashchange", () => route(play).catch(showTrouble));
  await route(play);
} catch (thrown) {
  showTrouble(thrown);
}
