// A click on the map, as a change to the scenario.

import { coordinatesOf } from "../../../crates/outpace-draw/viewer/earth.js";
import { headingOf, nearestWay } from "../../../crates/outpace-draw/viewer/picks.js";
import { lineOf } from "../../../crates/outpace-draw/viewer/scene.js";
import { message } from "../say.js";

/** @import { Point, Scene } from "../../../crates/outpace-draw/viewer/scene.js" */
/** @typedef {{kind: string, place: object, minutes: number | null, name: string, point: Point}} Change */

/** @type {Record<string, string>} */
const INKS = { close: "#1a1e26", protect: "#0054be", shelter: "#00693e" };

/**
 * Halfway along it, where no other road of its junctions is as near.
 * @param {Point[]} line
 * @returns {Point}
 */
function middleOf(line) {
  const lengths = line.slice(1).map(([x, y], step) => Math.hypot(x - line[step][0], y - line[step][1]));
  let [step, left] = [0, lengths.reduce((sum, length) => sum + length) / 2];
  for (; left > lengths[step]; step++) left -= lengths[step];
  const [[x, y], to, share] = [line[step], line[step + 1], left / lengths[step] || 0];
  return [x + share * (to[0] - x), y + share * (to[1] - y)];
}

/**
 * @param {Scene} scene
 * @param {string} kind
 * @param {Point} point
 * @param {number} reach
 * @param {number} minutes When a closure begins.
 * @returns {Change | null}
 */
export function changeAt(scene, kind, point, reach, minutes) {
  const way = nearestWay(scene, point, reach);
  if (!way) return null;
  const spot = way.set === "cell" || kind === "shelter" ? way.point : middleOf(lineOf(scene, way.index));
  let place;
  if (way.set === "cell") {
    place = { cell: [Math.floor(way.index / scene.grid.cols), way.index % scene.grid.cols] };
  } else {
    const [x, y] = coordinatesOf(scene, spot);
    place = scene.land?.mesh?.isLonLat ? { lonlat: [x - 360 * Math.round(x / 360), y] } : { xy: [x, y] };
  }
  return { kind, place, minutes: (kind === "close" && minutes) || null, name: headingOf(scene, way), point: spot };
}

/**
 * Marks each with its number in the list.
 * @param {import("../../../crates/outpace-draw/viewer/viewer.js").Viewer} viewer
 * @param {Change[]} changes
 */
export function drawChanges({ canvas, view }, changes) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  changes.forEach(({ kind, point }, index) => {
    const [x, y] = view.toScreen(point);
    context.save();
    context.setLineDash([]);
    Object.assign(context, { fillStyle: INKS[kind], strokeStyle: "#fff", lineWidth: 4, font: "bold 13px sans-serif", textAlign: "center" });
    const pin = new Path2D(`M${x} ${y} l-8 -13 a10 10 0 1 1 16 0 z`);
    context.stroke(pin);
    context.fill(pin);
    context.fillStyle = "#fff";
    context.fillText(`${index + 1}`, x, y - 18);
    context.restore();
  });
}

/** @param {Change} change */
export function describe({ kind, name, minutes }) {
  if (kind === "close" && minutes) return message("change-close-at", "Close {name} at {minutes} min", { name, minutes });
  if (kind === "close") return message("change-close", "Close {name}", { name });
  if (kind === "protect") return message("change-protect", "Protect {name}", { name });
  return message("change-shelter", "A shelter at {name}", { name });
}
