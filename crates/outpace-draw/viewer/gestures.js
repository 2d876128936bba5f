// A mouse, a trackpad and fingers, as moves, zooms and picks.

import { clamp } from "#viewer/words.js";

/** @import { Point } from "#viewer/scene.js" */
/**
 * @typedef {"first" | "later"} Stretch Whether a part of a drag is its first.
 * @typedef {"mouse" | "finger"} Pointer
 * @typedef {object} Listener
 * @property {(from: Point, to: Point, stretch: Stretch) => void} drag With one finger, or the mouse.
 * @property {(pixels: Point) => void} move With two fingers.
 * @property {(factor: number, pixel: Point) => void} zoom
 * @property {(pixel: Point, pointer: Pointer) => void} tap
 * @property {(pixel: Point | null) => void} hover
 */

/**
 * @param {HTMLElement} element
 * @param {Listener} listener
 */
export function listen(element, listener) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let isTap = false;
  let isAlone = false;
  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const grip = () => {
    const [first, second = first] = pressed.values();
    /** @type {Point} */
    const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return { middle, span: Math.hypot(first[0] - second[0], first[1] - second[1]) };
  };

  element.onpointerdown = (event) => {
    if (event.button) return;
    pressed.set(event.pointerId, pixelOf(event));
    isTap = isAlone = pressed.size === 1;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [pixel, last] = [pixelOf(event), pressed.get(event.pointerId)];
    if (!last && event.pointerType === "mouse") listener.hover(pixel);
    if (!last) return;
    // A finger is never quite still.
    if (isTap && Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < (event.pointerType === "mouse" ? 4 : 10)) return;
    const [before, isFirst] = [grip(), isTap];
    isTap = false;
    pressed.set(event.pointerId, pixel);
    if (isAlone) return listener.drag(last, pixel, isFirst ? "first" : "later");
    const after = grip();
    listener.move([after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]]);
    if (before.span && after.span) listener.zoom(after.span / before.span, after.middle);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (pressed.delete(event.pointerId) && isTap && event.type === "pointerup") listener.tap(pixelOf(event), event.pointerType === "mouse" ? "mouse" : "finger");
    isTap = false;
  };
  element.onpointerleave = () => listener.hover(null);
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad sends many small steps, and a pinch on one comes with Ctrl held.
    const pixels = event.deltaY * [1, 32, 400][event.deltaMode] * (event.ctrlKey ? 5 : 1);
    listener.zoom(Math.exp(-clamp(pixels, -200, 200) / 500), pixelOf(event));
  }, { passive: false });
}
