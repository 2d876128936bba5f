// A grid's cells. Where several fall on one pixel, they are one *dot*, which shows the worst of them.

import { clamp } from "#viewer/words.js";

/** @import { Layer, Scene, Steps } from "#viewer/scene.js" */
/** @import { Context } from "#viewer/pens.js" */
/** @import { View } from "#viewer/view.js" */

/** Changes are sorted into so many spans of time, so that a step of a race looks at few cells. */
const SPANS = 2048;

// These two are apart from their caller, so that a browser compiles them early.

/** @type {(shades: Steps, later: Steps, times: Steps, scale: number, time: number) => void} */
function applyChange(shades, later, times, scale, time) {
  for (let cell = 0; cell < shades.length; cell++) if (later[cell] < shades[cell] && times[cell] / scale <= time) shades[cell] = later[cell];
}

/** @type {(cells: Steps, dots: Uint8Array, width: number) => void} */
function foldRow(cells, dots, width) {
  for (let col = 0, dot = 0; col < cells.length; dot++) {
    for (const end = Math.min(cells.length, col + width); col < end; col++) if (cells[col] < dots[dot]) dots[dot] = cells[col];
  }
}

export class Cells {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    /** @type {{layer: Layer, time: number, block: number[], cols: number, shades: Uint8Array} | null} */
    this.dots = null;
    /** @type {Map<string, {starts: Uint32Array, cells: Uint32Array}>} */
    this.sorted = new Map();
    this.buffer = new OffscreenCanvas(1, 1);
  }

  /** @param {number} time */
  spanOf(time) {
    return clamp(Math.floor((time / (this.scene.end || 1)) * (SPANS - 1)), 0, SPANS - 1);
  }

  /**
   * The cells whose time comes in the race, span by span.
   * @param {string} name Of a column of times.
   */
  inOrder(name) {
    const known = this.sorted.get(name);
    if (known) return known;
    const [times, end, starts] = [this.scene.column(name), this.scene.end ?? 0, new Uint32Array(SPANS + 1)];
    for (let cell = 0; cell < times.length; cell++) if (times.at(cell) <= end) starts[this.spanOf(times.at(cell)) + 1]++;
    for (let span = 0; span < SPANS; span++) starts[span + 1] += starts[span];
    const [cells, next] = [new Uint32Array(starts[SPANS]), starts.slice()];
    for (let cell = 0; cell < times.length; cell++) if (times.at(cell) <= end) cells[next[this.spanOf(times.at(cell))]++] = cell;
    this.sorted.set(name, { starts, cells });
    return { starts, cells };
  }

  /**
   * A shade only ever gets worse, so time that goes on needs no fresh start.
   * @param {Layer} layer
   * @param {number} time
   * @param {number[]} block The cells across and down in a dot.
   */
  dotsAt(layer, time, block) {
    const { rows, cols } = this.scene.grid;
    let dots = this.dots;
    if (dots?.layer !== layer || dots.time > time || `${dots.block}` !== `${block}`) {
      const [across, first] = [Math.ceil(cols / block[0]), this.scene.column(layer.cells.shades).steps.slice()];
      for (const change of layer.cells.changes) {
        const [{ steps, scale }, later] = [this.scene.column(change.times), this.scene.column(change.shades).steps];
        applyChange(first, later, steps, scale, time);
      }
      const shades = new Uint8Array(across * Math.ceil(rows / block[1])).fill(255);
      for (let row = 0; row < rows; row++) {
        foldRow(first.subarray(row * cols, (row + 1) * cols), shades.subarray(Math.floor(row / block[1]) * across), block[0]);
      }
      dots = this.dots = { layer, time, block, cols: across, shades };
    }
    for (const change of dots.time < time ? layer.cells.changes : []) {
      const [times, shades] = [this.scene.column(change.times), this.scene.column(change.shades).steps];
      const { starts, cells } = this.inOrder(change.times);
      for (const cell of cells.subarray(starts[this.spanOf(dots.time)], starts[this.spanOf(time) + 1])) {
        const dot = Math.floor(cell / cols / block[1]) * dots.cols + Math.floor((cell % cols) / block[0]);
        if (shades[cell] < dots.shades[dot] && times.at(cell) <= time) dots.shades[dot] = shades[cell];
      }
    }
    dots.time = time;
    return dots;
  }

  /**
   * Each colour as a pixel, in each light.
   * @param {Layer} layer
   */
  litPalette(layer) {
    const { level, shadow } = this.scene.style;
    const lights = this.scene.column("cell.light").length ? 2 * level + 1 : 1;
    const bytes = new Uint8ClampedArray(lights * 1024);
    for (let light = 0; light < lights; light++) {
      const factor = lights > 1 ? 1 + shadow * (light / level - 1) : 1;
      layer.palette.forEach((colour, shade) => bytes.set([...colour.map((part) => part * factor), 255], light * 1024 + shade * 4));
    }
    return new Uint32Array(bytes.buffer);
  }

  /**
   * @param {Context} context
   * @param {View} view
   * @param {Layer} layer
   * @param {number} time
   */
  draw(context, view, layer, time) {
    const { rows, cols, width, height, top } = this.scene.grid;
    const sides = [width, Math.abs(height)].map((side) => side * view.zoom);
    const block = sides.map((side) => Math.ceil(1 / side));
    const dots = this.dotsAt(layer, time, block);
    // The first dot in view, and the one after the last, across and down.
    const [[left, right], [upper, lower]] = [0, 1].map((axis) => {
      const ends = [view.toPlane([0, 0]), view.toPlane(view.size)].map(([x, y]) => (axis ? (y - top) / height : x / width) / block[axis]);
      const most = Math.ceil((axis ? rows : cols) / block[axis]);
      return [Math.floor(Math.min(...ends)), Math.ceil(Math.max(...ends))].map((dot) => clamp(dot, 0, most));
    });
    if (left === right || upper === lower) return;

    const image = new ImageData(right - left, lower - upper);
    const [pixels, palette, lights] = [new Uint32Array(image.data.buffer), this.litPalette(layer), this.scene.column("cell.light").steps];
    for (let row = upper, pixel = 0; row < lower; row++) {
      for (let col = left; col < right; col++) {
        const light = lights.length ? lights[row * block[1] * cols + col * block[0]] : 0;
        pixels[pixel++] = palette[light * 256 + dots.shades[row * dots.cols + col]];
      }
    }
    if (this.buffer.width !== image.width || this.buffer.height !== image.height) this.buffer = new OffscreenCanvas(image.width, image.height);
    this.buffer.getContext("2d")?.putImageData(image, 0, 0);
    context.save();
    context.translate(...view.toScreen([0, top]));
    context.scale(sides[0] * block[0], sides[1] * block[1] * Math.sign(height));
    context.imageSmoothingEnabled = false;
    context.drawImage(this.buffer, left, upper);
    if (!this.scene.land && sides[0] >= 12) {
      context.fillStyle = "rgb(26 30 38 / 14%)";
      for (let col = left; col <= right; col++) context.fillRect(col, upper, 1 / sides[0], lower - upper);
      for (let row = upper; row <= lower; row++) context.fillRect(left, row, right - left, 1 / sides[1]);
    }
    context.restore();
  }
}
