// "Study a scenario": the files, the changes that were made by hand, and the map that follows from them.

import { load, startWorker } from "../assets.js";
import { make, offer, part, showProgress } from "../dom.js";
import { inTurn } from "../in-turn.js";
import { language, message, problemOf, refusal } from "../say.js";
import { Stage } from "../stage.js";
import { keep, recall } from "../store.js";
import { changeAt, describe, drawChanges } from "./changes.js";
import { hasZippedScenario, listenForFiles, saveAs } from "./files.js";
import { showReport } from "./report.js";

/** @import { Change } from "./changes.js" */
/** @import { Files } from "./files.js" */
/** @import { Methods } from "./worker.js" */

const TOWN = ["town.toml", "town.geojson", "fire_min.asc", "households.csv"];
const TOWN_FIELDS = { places: "households.csv", people: "people", label: "address" };
const SCENARIO = /\.toml$/i;
const PLACES = /\.(csv|tsv|xlsx|xlsm|xlsb|xls|ods|geojson|json|gpkg|shp|zip|kml|kmz)$/i;
const KEPT_FIELDS = ["scenario", "places", "people", "vehicles", "label", "snap", "columns", "speed"];

const form = /** @type {HTMLFormElement} */ (/** @type {HTMLElement} */ (part("settings")));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const keptFields = () => Object.fromEntries(KEPT_FIELDS.map((name) => [name, field(name).value]));
const hint = message("changing-hint", "To make a change, click a road, or pick one with the arrows and press Enter.");
const stage = new Stage(part("study-stage"), hint);

/** @type {Files} */
let files = new Map();
/** @type {Change[]} */
let changes = [];
/** One that has not been answered for. @type {Change | null} */
let newest = null;
/** The fields to set, when the files have been read. `null` if they have been. @type {Record<string, string> | null} */
let opening = null;
/** @type {ReturnType<typeof startWorker<Methods>> | null} */
let worker = null;

/** @param {unknown} [thrown] */
function showProblem(thrown) {
  part("study-problem").textContent = thrown ? problemOf(thrown).message : "";
}

function clearAnswer() {
  part("study-stage").hidden = part("downloads").hidden = true;
  part("report").replaceChildren();
}

/** @param {Record<string, string>} fields */
async function open(fields) {
  const show = (/** @type {string} */ megabytes, /** @type {number} */ share) => {
    showProgress("study-work", message("downloading-readers", "Downloading the file readers, {megabytes} MB. They are kept for next time.", { megabytes }), share);
  };
  const engine = await load(["study_bg.wasm"], show);
  showProgress("study-work", message("reading-files", "Reading the files…"));
  // WebAssembly never gives memory back, so new files get a new worker.
  worker?.end();
  worker = /** @type {typeof startWorker<Methods>} */ (startWorker)("study-worker");
  const paths = await worker.call.open(engine["study_bg.wasm"], language(), files);
  const menu = (/** @type {RegExp} */ fits) => paths.filter((path) => fits.test(path)).map((path) => /** @type {[string, string]} */ ([path, path]));
  const scenarios = menu(SCENARIO);
  for (const name of KEPT_FIELDS) field(name).value = fields[name] ?? "";
  offer(field("scenario"), scenarios, fields.scenario ?? scenarios.find(([path]) => /(^|\/)scenario\.toml$/.test(path))?.[0] ?? "");
  offer(field("places"), [[message("no-places", "none"), ""], ...menu(PLACES)], fields.places ?? "");
  form.hidden = !scenarios.length;
  if (form.hidden) {
    const fault = message("no-scenario", "none of these files is a scenario, whose name ends in .toml");
    throw refusal(fault, message("drop-a-scenario", "drop one too. To see what it looks like, download the example town's"));
  }
}

async function answer() {
  if (!worker || form.hidden || !form.reportValidity()) return;
  const text = (/** @type {string} */ name) => field(name).value.trim() || null;
  const number = (/** @type {string} */ name) => (field(name).value ? field(name).valueAsNumber : null);
  const columns = text("columns")?.split(",").map((name) => name.trim()) ?? null;
  const named = { people: text("people"), vehicles: text("vehicles"), label: text("label") };
  const settings = { scenario: field("scenario").value, places: text("places"), ...named, snap: number("snap"), columns };
  const compares = field("compares").checked;
  keep("study", { changes, fields: keptFields() });
  showProgress("study-work", message("searching", "Searching…"));
  const said = await worker.call.ask({ settings, whatIf: { changes, speedFactor: number("speed") }, compares });
  field("speed").placeholder = `${said.speedFactor}`;
  showReport(said, settings, compares ? "compare" : "deadline");
  part("downloads").hidden = false;
  /** @type {HTMLElement} */ (part("downloads").querySelector("[value=csv]")).hidden = !settings.places;
  const scene = await worker.call.scene();
  part("study-stage").hidden = false;
  stage.show(scene);
  arm();
}

/** A change that the scenario refuses, such as a shelter in a lake, is taken back, and the map stays. */
async function answerOrTakeBack() {
  const tried = newest;
  newest = null;
  await answer().catch(async (thrown) => {
    if (!tried) throw thrown;
    changes = changes.filter((other) => other !== tried);
    listChanges();
    await answer();
    showProblem(thrown);
  });
}

const refresh = inTurn(async () => {
  showProblem();
  listChanges();
  part("study").ariaBusy = "true";
  part("welcome").hidden = files.size > 0;
  part("forget").hidden = files.size === 0;
  try {
    const fields = opening;
    opening = null;
    if (fields) {
      clearAnswer();
      form.hidden = true;
      if (files.size) await open(fields);
    }
    await answerOrTakeBack();
  } catch (thrown) {
    // An answer to an earlier question must not pass for this one's.
    clearAnswer();
    showProblem(thrown);
  }
  showProgress("study-work", "");
  part("study").ariaBusy = "false";
});

function listChanges() {
  stage.viewer?.update();
  part("changes").replaceChildren(...changes.map((change, index) => {
    const remove = () => {
      changes = changes.filter((other) => other !== change);
      refresh();
    };
    return make("li", `${index + 1}. ${describe(change)}`, Object.assign(make("button", message("remove-change", "Remove")), { type: "button", onclick: remove }));
  }));
}

function arm() {
  const [{ viewer }, kind] = [stage, field("tool").value];
  /** @type {HTMLElement} */ (field("minutes").parentElement).hidden = kind !== "close";
  if (!viewer) return;
  viewer.onpaint = () => drawChanges(viewer, changes);
  viewer.tool = kind === "look" ? null : {
    tap(point, reach) {
      const change = field("minutes").reportValidity() && changeAt(viewer.scene, kind, point, reach, field("minutes").valueAsNumber);
      if (!change) return;
      // A second click on the same road takes the change back.
      const others = changes.filter((other) => JSON.stringify(other) !== JSON.stringify(change));
      changes = others.length < changes.length ? others : [...changes, (newest = change)];
      refresh();
    },
  };
}

/**
 * A scenario that comes with its data starts afresh. Any other files join those that are here.
 * @param {Files} more
 * @param {Record<string, string> | null} fields With these, it starts afresh in any case.
 */
async function take(more, fields = null) {
  const scenarios = [...more.keys()].filter((path) => SCENARIO.test(path));
  const isWhole = (scenarios.length > 0 && more.size > scenarios.length) || (await hasZippedScenario(more));
  if (fields || (isWhole && !form.hidden)) {
    [files, changes, opening] = [more, [], fields ?? {}];
  } else {
    const folder = form.hidden ? "" : field("scenario").value.replace(/[^/]*$/, "");
    const placed = (/** @type {string} */ path) => (path.startsWith(folder) ? path : folder + path);
    opening = form.hidden ? {} : keptFields();
    if (scenarios.length === 1 && placed(scenarios[0]) !== opening.scenario) [opening.scenario, opening.speed, changes] = [placed(scenarios[0]), "", []];
    files = new Map([...files, ...Array.from(more, ([path, file]) => /** @type {const} */ ([placed(path), file]))]);
  }
  keep("study", { changes, fields: opening });
  const [isKept] = await Promise.all([keep("files", files), refresh()]);
  if (!isKept) part("study-problem").append("\n", message("files-not-kept", "This browser would not keep the files, so a reload will lose them."));
}

export async function start() {
  listenForFiles((coming) => coming.then((more) => (more.size ? take(more) : undefined), showProblem));
  part("town").onclick = async () => {
    const loaded = Object.entries(await load(TOWN));
    take(new Map(loaded.map(([name, bytes]) => [name, new Blob([bytes])])), TOWN_FIELDS);
  };
  part("forget").onclick = () => take(new Map(), {});
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name === "scenario") [changes, field("speed").value] = [[], ""];
    if (["tool", "minutes"].includes(name)) arm();
    else refresh();
  };
  for (const button of part("downloads").querySelectorAll("button")) {
    button.onclick = async () => {
      const stem = field("scenario").value.replace(/.*\/|\.[^.]*$/g, "");
      await worker?.call.write(button.value).then((content) => saveAs(`${stem}.${button.value}`, content), showProblem);
    };
  }
  const [keptFiles, kept] = await Promise.all([recall("files"), recall("study")]);
  [files, changes, opening] = [keptFiles ?? files, kept?.changes ?? [], kept?.fields ?? {}];
  arm();
  refresh();
}
