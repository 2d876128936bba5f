// Between the plane and the map's coordinates, through the scene's mesh.

import { clamp, message } from "#viewer/words.js";

/** @import { Point, Scene } from "#viewer/scene.js" */

/**
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Point}
 */
export function coordinatesOf({ land, grid }, [x, y]) {
  if (!land?.mesh) return [x, y];
  const { side, points } = land.mesh;
  const [across, down] = [x / grid.cols / grid.width, y / grid.rows / Math.abs(grid.height)].map((share) => share * (side - 1));
  const [col, row] = [across, down].map((node) => clamp(Math.floor(node), 0, side - 2));
  const part = (/** @type {number} */ axis) => {
    const [upper, lower] = [row, row + 1].map((line) => {
      const [left, right] = [points[line * side + col][axis], points[line * side + col + 1][axis]];
      return left + (across - col) * (right - left);
    });
    return upper + (down - row) * (lower - upper);
  };
  return [part(0), part(1)];
}

/**
 * A heading, and a point's coordinates in words.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {[string, string]}
 */
export function spellPoint(scene, point) {
  const [x, y] = coordinatesOf(scene, point);
  if (!scene.land?.mesh?.isLonLat) return ["x, y", `${x.toFixed(1)}, ${y.toFixed(1)}`];
  return [message("longitude-latitude", "Longitude, latitude"), `${(x - 360 * Math.round(x / 360)).toFixed(5)}, ${y.toFixed(5)}`];
}

/**
 * The point that has these coordinates, by Newton's method, if it is on the map.
 * @param {Scene} scene
 * @param {Point} wanted
 */
export function findPoint(scene, wanted) {
  const { cols, rows, width, height } = scene.grid;
  const [right, bottom] = [cols * width, rows * Math.abs(height)];
  let [x, y] = [right / 2, bottom / 2];
  for (let round = 0; round < 12; round++) {
    const [here, across, down] = [coordinatesOf(scene, [x, y]), coordinatesOf(scene, [x + width, y]), coordinatesOf(scene, [x, y + width])];
    const [a, b, c, d] = [across[0] - here[0], down[0] - here[0], across[1] - here[1], down[1] - here[1]];
    const turns = scene.land?.mesh?.isLonLat && Math.abs(wanted[0]) <= 360 ? Math.round((wanted[0] - here[0]) / 360) : 0;
    const [east, north] = [wanted[0] - 360 * turns - here[0], wanted[1] - here[1]];
    x += (width * (d * east - b * north)) / (a * d - b * c);
    y += (width * (a * north - c * east)) / (a * d - b * c);
  }
  return x >= 0 && x <= right && y >= 0 && y <= bottom ? /** @type {Point} */ ([x, y]) : null;
}
