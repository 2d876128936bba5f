// A scene is decoded in the worker that made it, so that the page never waits.

import { transfer } from "comlink";

import { decodeColumns } from "../../crates/outpace-draw/viewer/scene.js";

/** @import { Keys, Steps } from "../../crates/outpace-draw/viewer/scene.js" */
/** @typedef {{keys: Keys, columns: Steps[]}} Unpacked */

/**
 * @param {{keys: string, columns: Uint8Array, free: () => void}} parts
 * @returns {Unpacked}
 */
export function unpack(parts) {
  const keys = JSON.parse(parts.keys);
  const columns = decodeColumns(keys, parts.columns);
  parts.free();
  return transfer({ keys, columns }, columns.map((column) => column.buffer));
}
