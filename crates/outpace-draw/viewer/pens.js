// Strokes and symbols on a canvas.

/** @import { Emblem, Pen, Point, Rgb } from "#viewer/scene.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/** @param {Rgb} colour */
export const css = (colour) => `rgb(${colour})`;

/**
 * Sizes a canvas for the screen, and clears it.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {Point} size
 */
export function prepare(canvas, size) {
  const [width, height] = size.map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
}

/**
 * Strokes the context's path.
 * @param {Context} context
 * @param {Rgb} colour
 * @param {number} width
 * @param {number[]} dash
 */
export function stroke(context, colour, width, dash = []) {
  Object.assign(context, { strokeStyle: css(colour), lineWidth: width }).setLineDash(dash);
  context.stroke();
}

/**
 * Begins a path through these pixels, but for those too close to the last to see.
 * @param {Context} context
 * @param {Point[]} pixels
 */
export function trace(context, pixels) {
  context.beginPath();
  let last = [NaN, NaN];
  pixels.forEach((pixel, index) => {
    if (index < pixels.length - 1 && Math.abs(pixel[0] - last[0]) + Math.abs(pixel[1] - last[1]) < 0.7) return;
    context.lineTo(...pixel);
    last = pixel;
  });
}

/**
 * @param {Context} context
 * @param {Point[]} pixels
 * @param {Pen} pen
 */
export function drawLine(context, pixels, pen) {
  trace(context, pixels);
  stroke(context, pen.colour, pen.width, pen.dash);
}

/**
 * @param {Context} context
 * @param {Emblem} symbol
 * @param {Point} pixel
 * @param {Rgb} halo
 */
export function drawSymbol(context, symbol, pixel, halo) {
  const path = new Path2D(symbol.path);
  context.save();
  context.translate(...pixel);
  Object.assign(context, { strokeStyle: css(halo), lineWidth: 4, fillStyle: css(symbol.fill) }).setLineDash([]);
  context.stroke(path);
  context.fill(path);
  context.restore();
}
