// Roads, places and the runner's trail.

import { css, prepare, stroke, trace } from "#viewer/pens.js";
import { pointsOf, shadesOf } from "#viewer/scene.js";
import { clamp } from "#viewer/words.js";

/** @import { Layer, Point, Scene } from "#viewer/scene.js" */
/** @import { Context } from "#viewer/pens.js" */
/** @import { View } from "#viewer/view.js" */

/**
 * The worst are drawn last.
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view
 * @param {Layer} layer
 * @param {number} time
 */
export function drawRoads(context, scene, view, layer, time) {
  if (!layer.roads) return;
  const [ends, point, shadeOf] = [scene.column("road.end"), pointsOf(scene, "line"), shadesOf(scene, layer.roads, time)];
  /** @type {Path2D[]} */
  const paths = [];
  let length = 0;
  for (let road = 0, index = 0; road < ends.length; road++) {
    let [from, isOpen] = [view.toScreen(point(index++)), false];
    for (const end = ends.at(road); index < end; index++) {
      const to = view.toScreen(point(index));
      const step = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
      if (step < 1 && index < end - 1) continue;
      const isShown = view.shows(to, step + 8);
      if (isShown) {
        const path = (paths[shadeOf(road)] ??= new Path2D());
        if (!isOpen) path.moveTo(...from);
        path.lineTo(...to);
        length += step;
      }
      [from, isOpen] = [to, isShown];
    }
  }
  const width = clamp((0.05 * view.size[0] * view.size[1]) / length, 1, 5);
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: css(scene.style.casing), lineWidth: width + Math.min(1.5, 0.5 * width) });
  // In a crowd, the edges would be all that shows.
  if (width > 1) paths.forEach((path) => context.stroke(path));
  context.lineWidth = width;
  for (let shade = paths.length - 1; shade >= 0; shade--) {
    context.strokeStyle = css(layer.palette[shade]);
    if (paths[shade]) context.stroke(paths[shade]);
  }
}

/**
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view
 * @param {Layer} layer
 * @param {number} time
 */
export function drawPlaces(context, scene, view, layer, time) {
  if (!layer.places) return;
  const [point, shadeOf] = [pointsOf(scene, "place"), shadesOf(scene, layer.places, time)];
  const shown = Array.from(scene.column("place.order").steps, (place) => ({ pixel: view.toScreen(point(place)), shade: shadeOf(place) }))
    .filter(({ pixel }) => view.shows(pixel, 8))
    .sort((one, other) => other.shade - one.shade);
  const most = clamp(Math.min(...view.size) / 130, 2.5, 4.5);
  let radius = 0;
  for (const [number, { pixel: [x, y], shade }] of shown.entries()) {
    if (shade !== shown[number - 1]?.shade) {
      // A few urgent ones stay large among many that are not.
      radius = clamp((22 * most) / Math.sqrt(shown.length - number), 0.8, most);
      context.fillStyle = css(layer.palette[shade]);
    }
    if (radius <= 1) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      stroke(context, scene.style.casing, 0.2 * radius);
    }
  }
}

/** The escape so far. It keeps what it has drawn, so that a step costs only its own moves. */
export class Trail {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.canvas = new OffscreenCanvas(1, 1);
    /** @type {{view: View, context: Context, steps: number} | null} */
    this.drawn = null;
  }

  /**
   * Returns the runner's point, if they have set off.
   * @param {Context} target
   * @param {View} view
   * @param {number} time
   * @returns {Point | null}
   */
  draw(target, view, time) {
    const { scene } = this;
    const [times, point] = [scene.column("escape.time"), pointsOf(scene, "escape")];
    if (!times.length) return null;
    // A whole trail is drawn in one stroke, which leaves no seams.
    const endsNow = times.at(times.length - 1) <= time && this.drawn?.steps !== times.length;
    if (this.drawn?.view !== view || times.at(this.drawn.steps - 1) > time || endsNow) {
      this.drawn = { view, context: prepare(this.canvas, view.size), steps: 0 };
    }
    const { context, steps: before } = this.drawn;
    let steps = before;
    while (times.at(steps) <= time) steps++;
    const first = steps > before ? Math.max(0, before - 1) : steps;
    trace(context, Array.from({ length: steps - first }, (_, step) => view.toScreen(point(first + step))));
    const { rows, cols, width } = scene.grid;
    const side = view.zoom * width;
    // A route that fills the map would hide it, if it were thickened.
    const isDense = side < 6 && times.length > 2 * (rows + cols) && times.length * 12 > rows * cols * side;
    const thickness = isDense ? side * 0.3 : Math.max(scene.style.escape.width, scene.land ? 0 : side * 0.12);
    context.globalCompositeOperation = "destination-over";
    if (!isDense) stroke(context, scene.style.halo, thickness + 2.5);
    context.globalCompositeOperation = "source-over";
    stroke(context, scene.style.escape.colour, thickness);
    this.drawn.steps = steps;
    target.drawImage(this.canvas, 0, 0, ...view.size);
    if (!steps) return null;
    const [[x, y], [nextX, nextY]] = [point(steps - 1), point(Math.min(steps, times.length - 1))];
    const share = scene.land && steps < times.length ? (time - times.at(steps - 1)) / (times.at(steps) - times.at(steps - 1)) : 0;
    return [x + share * (nextX - x), y + share * (nextY - y)];
  }
}
