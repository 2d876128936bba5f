// What part of the plane the screen shows.

import { clamp } from "#viewer/words.js";

/** @import { Point, Scene } from "#viewer/scene.js" */

/** It never changes: each move makes another. */
export class View {
  /**
   * @param {Point} middle The point of the plane in the middle of the screen.
   * @param {number} zoom The pixels in a unit of the plane.
   * @param {Point} size The screen's.
   */
  constructor(middle, zoom, size) {
    this.middle = middle;
    this.zoom = zoom;
    this.size = size;
  }

  /**
   * @param {Scene} scene
   * @param {Point} size
   */
  static fitting({ focus: [least, most], grid }, size) {
    const zooms = [0, 1].map((axis) => Math.max(1, size[axis] - 24) / (most[axis] - least[axis] + grid.width / 2));
    return new View([(least[0] + most[0]) / 2, (least[1] + most[1]) / 2], Math.min(...zooms, 140 / grid.width), size);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [(x - this.middle[0]) * this.zoom + this.size[0] / 2, (y - this.middle[1]) * this.zoom + this.size[1] / 2];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toPlane([x, y]) {
    return [(x - this.size[0] / 2) / this.zoom + this.middle[0], (y - this.size[1] / 2) / this.zoom + this.middle[1]];
  }

  /**
   * @param {Point} pixel
   * @param {number} border How far beyond the screen still counts.
   */
  shows([x, y], border) {
    return x >= -border && y >= -border && x <= this.size[0] + border && y <= this.size[1] + border;
  }

  /** @param {Point} pixels How far the map moves. */
  moved([right, down]) {
    return new View([this.middle[0] - right / this.zoom, this.middle[1] - down / this.zoom], this.zoom, this.size);
  }

  /**
   * @param {Scene} scene
   * @param {number} factor
   * @param {Point} pixel It stays where it is.
   */
  zoomed(scene, factor, pixel) {
    const { cols, rows, width, height } = scene.grid;
    const least = Math.min(this.size[0] / cols / width, this.size[1] / rows / Math.abs(height), 140 / width) / 2;
    const most = Math.max(280 / width, scene.land ? 4 : 0);
    const next = new View(this.middle, clamp(this.zoom * factor, Math.min(least, this.zoom), most), this.size);
    const [x, y] = next.toScreen(this.toPlane(pixel));
    return next.moved([pixel[0] - x, pixel[1] - y]);
  }

  /**
   * Moved just enough to show a point.
   * @param {Point} point
   */
  reaching(point) {
    const [right, down] = this.toScreen(point).map((at, axis) => clamp(at, 16, this.size[axis] - 16) - at);
    return right || down ? this.moved([right, down]) : this;
  }
}
