// What is at a point, and what is known of it. Routes are followed as the engine has laid them.

import { spellPoint } from "./earth.js";
import { BLOCKED, DEADLINE, NO_WAY_OUT, TOO_LATE, centreOf, lineOf, pointsOf } from "./scene.js";
import { clamp, counted, distance, duration, moment } from "./words.js";

/** @import { Layer, Point, Scene } from "./scene.js" */
/**
 * @typedef {{set: string, index: number, point: Point}} Choice The set is `cell`, `road`, `place` or `start`.
 * @typedef {{heading: string, facts: [string, string][], route: Point[], pinch: Point | null}} Story
 */

/** @type {(from: Point, to: Point) => number} */
const apart = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * The nearest point of a line, and the number of the next.
 * @param {Point[]} line
 * @param {Point} point
 */
function nearestOn(line, point) {
  let best = { point: line[0], next: 1 };
  for (let next = 1; next < line.length; next++) {
    const [[x, y], to] = [line[next - 1], line[next]];
    const [across, down] = [to[0] - x, to[1] - y];
    const share = clamp(((point[0] - x) * across + (point[1] - y) * down) / (across ** 2 + down ** 2) || 0, 0, 1);
    /** @type {Point} */
    const own = [x + share * across, y + share * down];
    if (apart(own, point) < apart(best.point, point)) best = { point: own, next };
  }
  return best;
}

/**
 * @param {Scene} scene
 * @param {string} set
 * @param {number} index
 * @returns {Choice}
 */
export function choiceOf(scene, set, index) {
  return { set, index, point: set === "cell" ? centreOf(scene, index) : pointsOf(scene, set)(index) };
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {number} reach
 * @returns {Choice | null}
 */
function nearestRoad(scene, point, reach) {
  const [ends, xs, ys] = ["road.end", "line.x", "line.y"].map((name) => scene.column(name));
  let best = null;
  for (let road = 0, index = 0; road < ends.length; road++) {
    let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const end = ends.at(road); index < end; index++) {
      [left, right] = [Math.min(left, xs.at(index)), Math.max(right, xs.at(index))];
      [top, bottom] = [Math.min(top, ys.at(index)), Math.max(bottom, ys.at(index))];
    }
    if (Math.max(left - point[0], point[0] - right, top - point[1], point[1] - bottom) > reach) continue;
    const own = nearestOn(lineOf(scene, road), point).point;
    if (apart(own, point) < reach) [best, reach] = [{ set: "road", index: road, point: own }, apart(own, point)];
  }
  return best;
}

/**
 * On land, the nearest passable cell within reach comes before the one at the point.
 * @param {Scene} scene
 * @param {Point} point
 * @param {number} reach
 */
function nearestCell(scene, point, reach) {
  const [{ rows, cols, width, height, top }, status] = [scene.grid, scene.column("cell.status").steps];
  const [row, col] = [Math.floor((point[1] - top) / height), Math.floor(point[0] / width)];
  let best = row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
  const [down, across] = [Math.abs(height), width].map((side) => (scene.land && !status[best ?? -1] ? Math.ceil(reach / side) : -1));
  for (let other = Math.max(0, row - down); other <= Math.min(rows - 1, row + down); other++) {
    for (let cell = other * cols + Math.max(0, col - across); cell <= other * cols + Math.min(cols - 1, col + across); cell++) {
      const gap = status[cell] === BLOCKED ? Infinity : apart(centreOf(scene, cell), point) - width / 2;
      if (gap < reach) [best, reach] = [cell, gap];
    }
  }
  return best === null ? null : choiceOf(scene, "cell", best);
}

/**
 * A cell or a road.
 * @param {Scene} scene
 * @param {Point} point
 * @param {number} reach
 */
export function nearestWay(scene, point, reach) {
  return scene.column("cell.status").length ? nearestCell(scene, point, reach) : nearestRoad(scene, point, reach);
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {number} reach How far from it a road or a cell may be.
 * @param {number} placeReach Likewise a place, which comes first unless a road is nearer.
 * @returns {Choice | null}
 */
export function choose(scene, point, reach, placeReach) {
  const way = nearestWay(scene, point, reach);
  const at = pointsOf(scene, "place");
  let [best, least] = [way, Math.max(placeReach, way?.set === "road" ? apart(way.point, point) : way ? 0 : reach)];
  for (const place of scene.column("place.order").steps) {
    if (apart(at(place), point) < least) [best, least] = [choiceOf(scene, "place", place), apart(at(place), point)];
  }
  return best;
}

/**
 * @param {Scene} scene
 * @param {number} first
 */
function followCells(scene, first) {
  const [{ cols, height }, widths] = [scene.grid, scene.column("row.width")];
  const [next, pinches] = [scene.column("cell.next").steps, scene.column("cell.pinch").steps];
  const rowsDown = (/** @type {number} */ way) => Math.floor((way - 1) / 3) - 1;
  const follow = (/** @type {number} */ cell, /** @type {number} */ way) => cell + rowsDown(way) * cols + ((way - 1) % 3) - 1;
  /** @type {{cells: number[], pinch: number | null, metres: number}} */
  const found = { cells: [], pinch: null, metres: 0 };
  for (let cell = first, way = 1; way; cell = follow(cell, way)) {
    found.cells.push(cell);
    if (pinches[cell]) found.pinch ??= follow(cell, pinches[cell]);
    way = next[cell];
    if (way) found.metres += Math.hypot(rowsDown(way) * height, (((way - 1) % 3) - 1) * widths.at(Math.floor(cell / cols)));
  }
  return found;
}

/**
 * @param {Scene} scene
 * @param {Point} from
 * @param {number} first A heading.
 */
function followRoads(scene, from, first) {
  const [onward, route] = [scene.column("road.onward"), [from]];
  for (let heading = first, count = 0; heading < Infinity && count <= onward.length; heading = onward.at(heading), count++) {
    const line = lineOf(scene, heading >> 1);
    if (heading & 1) line.reverse();
    const join = count ? null : nearestOn(line, from);
    route.push(...(join ? [join.point, ...line.slice(join.next)] : line));
  }
  return route;
}

/**
 * @param {Scene} scene
 * @param {number} cell
 */
const nameCell = ({ grid }, cell) => `[${Math.floor(cell / grid.cols)}, ${cell % grid.cols}]`;

/**
 * The last safe route of a choice: its points, its pinch point, and both in words.
 * @param {Scene} scene
 * @param {Choice} choice
 */
function tripOf(scene, { set, index, point }) {
  const { land, isTicks } = scene;
  const get = (/** @type {string} */ name, from = set, at = index) => scene.column(`${from}.${name}`).at(at);
  const closing = (/** @type {number} */ time) => (time > 0 ? `closes at ${moment(isTicks, time)}` : "is closed from the start");
  const cell = set === "cell" ? index : scene.column("cell.next").length ? get("first") : null;
  const walk = cell === null ? null : followCells(scene, cell);
  const end = walk?.cells.at(-1) ?? 0;
  const ownPinch = set === "cell" ? walk?.pinch ?? null : null;
  const pinch = ownPinch !== null ? centreOf(scene, ownPinch) : get("closes") < Infinity ? pointsOf(scene, `${set}.pinch`)(index) : null;
  /** @type {[string, string][]} */
  const facts = [];
  if (pinch) {
    const where = land ? land.names[get("pinchRoad")] ?? spellPoint(scene, pinch)[1] : nameCell(scene, ownPinch ?? 0);
    facts.push(["Pinch point", `${where} ${closing(ownPinch === null ? get("closes") : get("lost", "cell", ownPinch))}`]);
  }
  if (get("status") < DEADLINE) return { facts, pinch, route: [] };
  if (!land) {
    facts.push(["Last safe route", `${counted((walk?.cells.length ?? 1) - 1, "move")} to ${nameCell(scene, end)}`]);
  } else {
    const [travel, metres] = walk ? [get("travel", "cell", walk.cells[0]), walk.metres] : [get("travel"), get("metres")];
    const restricted = get("isRestricted") === 1 ? ", with a gate, a track or a private road" : "";
    facts.push(["Trip", `${duration(false, travel)}, ${distance(metres)}${restricted}`]);
    facts.push(["Exit", land.names[walk ? get("exit", "cell", end) : get("exit")]]);
  }
  return { facts, pinch, route: walk ? walk.cells.map((own) => centreOf(scene, own)) : followRoads(scene, point, get("first")) };
}

/**
 * @param {Scene} scene
 * @param {Choice} choice
 */
export function headingOf(scene, { set, index }) {
  const road = scene.land?.names[scene.column(`${set}.road`).at(index)];
  if (set === "cell") return `Cell ${nameCell(scene, index)}${index === scene.startCell ? ", the start" : ""}`;
  if (set === "start") return road ? `The start, on ${road}` : "The start";
  return (set === "place" ? scene.land?.placeNames[index] : road) ?? "";
}

/**
 * The words for a choice's class, unless the layer is one of those that every map has.
 * @param {Scene} scene
 * @param {Layer} layer
 * @param {Choice} choice
 */
export function classOf(scene, layer, { set, index }) {
  const paint = { cell: layer.cells, road: layer.roads, place: layer.places }[set];
  const isOwn = paint && !["Deadline", "Arrival", "Pinches"].includes(layer.name);
  return isOwn ? layer.classes?.[scene.column(paint.shades).at(index)] : undefined;
}

/**
 * @param {Scene} scene
 * @param {Layer} layer
 * @param {Choice} choice
 * @returns {Story}
 */
export function tell(scene, layer, choice) {
  const [{ land, isTicks }, { set, index }] = [scene, choice];
  const get = (/** @type {string} */ name) => scene.column(`${set}.${name}`).at(index);
  const [status, hasRoutes, ownClass] = [get("status"), land?.hasRoutes ?? true, classOf(scene, layer, choice)];
  const details = set === "place" ? layer.details ?? [] : [];
  /** @type {[string, string][]} */
  const facts = details.map(([heading, words]) => [heading, words[index]]);
  if (ownClass && !details.length) facts.push([layer.title, ownClass]);
  const trip = hasRoutes && status > NO_WAY_OUT ? tripOf(scene, choice) : { facts: [], route: [], pinch: null };
  if (hasRoutes && status === DEADLINE) {
    facts.push([layer.name === "Queues" ? "Alone, leave before" : "Leave before", moment(isTicks, get("deadline"))]);
  } else if (hasRoutes) {
    facts.push(["Status", scene.statuses[status] + (get("isExit") === 1 ? ", an exit" : "")]);
  }
  if (hasRoutes && status === TOO_LATE) {
    facts.push(["Too late by", get("deadline") < 0 ? `over ${duration(isTicks, -get("deadline"))}` : "a tie, which loses"]);
  }
  const arrival = get(land ? "arrival" : "lost");
  facts.push(...trip.facts, ["Hazard arrives", land && arrival === Infinity ? "not in its data" : moment(isTicks, arrival)]);
  if (land) {
    const isGuarded = hasRoutes && status !== BLOCKED && get("lost") !== get("arrival");
    facts.push(...land.precautions);
    if (isGuarded) facts.push(["Counts as lost", get("lost") > 0 ? moment(false, get("lost")) : "from the start"]);
    if (set === "place" && get("road") < Infinity) facts.push(["Road", land.names[get("road")]]);
    facts.push(spellPoint(scene, choice.point));
  }
  return { ...trip, heading: headingOf(scene, choice), facts };
}
