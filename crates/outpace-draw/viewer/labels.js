// Words on the map, in their order of rank, wherever there is room at this zoom.

import { css, drawSymbol, stroke, trace } from "#viewer/pens.js";
import { pointsOf } from "#viewer/scene.js";
import { clamp, distance } from "#viewer/words.js";

/** @import { Land, Layer, Point, Scene } from "#viewer/scene.js" */
/** @import { Context } from "#viewer/pens.js" */
/** @import { View } from "#viewer/view.js" */

const FONT = "12px system-ui, sans-serif";
const MOST_LABELS = 60;
/** Each box of words needs so many square pixels of map. */
const CALLOUT_AREA = 60000;
/** The same words stand no closer than so many pixels. */
const REPEAT = 380;

class Room {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {{middle: Point, half: Point, words: string}[]} */
    this.taken = [];
  }

  /**
   * Takes a box, if it is free.
   * @param {Point} middle
   * @param {Point} half
   */
  take(middle, half, words = "") {
    const isIn = [0, 1].every((axis) => middle[axis] >= half[axis] && middle[axis] + half[axis] <= this.view.size[axis]);
    const isFree = isIn && this.taken.every((other) => {
      const apart = [0, 1].map((axis) => Math.abs(middle[axis] - other.middle[axis]));
      const isRepeat = words && words === other.words && Math.hypot(...apart) < REPEAT;
      return !isRepeat && apart.some((gap, axis) => gap > half[axis] + other.half[axis]);
    });
    if (isFree) this.taken.push({ middle, half, words });
    return isFree;
  }
}

/**
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view
 * @param {Layer} layer
 * @param {number} time Later contours are not shown.
 */
export function drawLabels(context, scene, view, layer, time) {
  const [room, { land, style }] = [new Room(view), scene];
  const signs = layer.signs.map((sign) => ({ ...sign, pixel: view.toScreen(sign.point) })).filter(({ pixel }) => view.shows(pixel, 0));
  for (const { symbol, pixel } of signs.toReversed()) {
    drawSymbol(context, symbol, pixel, style.halo);
    room.taken.push({ middle: pixel, half: [9, 9], words: "" });
  }
  if (!land) return;
  Object.assign(context, { font: FONT, textAlign: "center" });
  for (const { pixel, words } of signs.filter((sign) => sign.words.length).slice(0, Math.max(1, (view.size[0] * view.size[1]) / CALLOUT_AREA))) {
    /** @type {Point} */
    const half = [Math.max(...words.map((line) => context.measureText(line).width)) / 2 + 5, 7.5 * words.length + 2];
    const ways = [[1, -1], [-1, -1], [1, 1], [-1, 1], [0, -1], [0, 1]];
    const middles = ways.map((way) => /** @type {Point} */ (way.map((sign, axis) => pixel[axis] + sign * (half[axis] + 10))));
    for (const upright of middles.slice(-2)) upright[0] = clamp(upright[0], half[0], view.size[0] - half[0]);
    const middle = middles.find((candidate) => room.take(candidate, half, `${words}`));
    if (!middle) continue;
    context.beginPath();
    context.rect(middle[0] - half[0], middle[1] - half[1], 2 * half[0], 2 * half[1]);
    context.fillStyle = css(style.halo);
    context.fill();
    stroke(context, style.casing, 1);
    context.fillStyle = css(land.inks[0]);
    words.forEach((line, number) => context.fillText(line, middle[0], middle[1] - half[1] + 10 + 15 * number));
  }

  const [names, times, angles, lengths] = ["name", "time", "angle", "length"].map((name) => scene.column(`label.${name}`));
  const point = pointsOf(scene, "label");
  for (let label = 0, streets = 0; label < names.length; label++) {
    const [words, isContour, [x, y]] = [land.names[names.at(label)], times.at(label) < Infinity, view.toScreen(point(label))];
    const isLongEnough = lengths.at(label) * view.zoom > 3.5 * words.length;
    if (!isLongEnough || !view.shows([x, y], 0) || (isContour ? times.at(label) > time : streets >= MOST_LABELS)) continue;
    const [angle, width, aside] = [(angles.at(label) * Math.PI) / 180, context.measureText(words).width / 2 + 3, isContour ? 0 : 11];
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    /** @type {Point} */
    const middle = [x + aside * sin, y - aside * cos];
    if (!room.take(middle, [width * cos + 7 * Math.abs(sin), width * Math.abs(sin) + 7 * cos], words)) continue;
    streets += Number(!isContour);
    context.save();
    context.translate(...middle);
    context.rotate(angle);
    Object.assign(context, { strokeStyle: css(style.halo), lineWidth: 3, fillStyle: css(land.inks[Number(isContour)]) }).setLineDash([]);
    context.strokeText(words, 0, 0);
    context.fillText(words, 0, 0);
    context.restore();
  }
}

/**
 * A scale bar and a north arrow, in the bottom left corner.
 * @param {Context} context
 * @param {Land} land
 * @param {View} view
 */
export function drawCompass(context, land, view) {
  const ten = 10 ** Math.floor(Math.log10(130 / view.zoom));
  const metres = [5 * ten, 2 * ten].find((length) => length * view.zoom <= 130) ?? ten;
  const [right, y] = [10 + metres * view.zoom, view.size[1] - 9];
  context.fillStyle = "rgb(255 255 255 / 85%)";
  context.fillRect(0, y - 25, right + (land.north === null ? 10 : 50), 34);
  trace(context, [[10, y - 5], [10, y], [right, y], [right, y - 5]]);
  stroke(context, land.inks[0], 1.5);
  Object.assign(context, { font: FONT, textAlign: "center", fillStyle: css(land.inks[0]) });
  context.fillText(distance(metres), (10 + right) / 2, y - 11);
  if (land.north === null) return;
  context.fillText("N", right + 40, y - 7);
  drawNorth(context, [right + 22, y - 8], land.north);
}

/**
 * @param {Context} context
 * @param {Point} pixel
 * @param {number} degrees
 */
function drawNorth(context, pixel, degrees) {
  context.save();
  context.translate(...pixel);
  context.rotate((degrees * Math.PI) / 180);
  context.fill(new Path2D("M0-12L6 11L0 6L-6 11Z"));
  context.restore();
}
