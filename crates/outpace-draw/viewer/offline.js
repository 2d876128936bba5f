// Starts the viewer in a page that holds its own scene.

import { bindKeys } from "#viewer/keys.js";
import { decodeColumns, sceneOf } from "#viewer/scene.js";
import { Viewer } from "#viewer/viewer.js";

const keys = JSON.parse(document.getElementById("data")?.textContent ?? "");
const packed = atob(keys.packed);
const deflated = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
const inflated = new Response(new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")));
const scene = sceneOf(keys, decodeColumns(keys, new Uint8Array(await inflated.arrayBuffer())));
const viewer = new Viewer(/** @type {HTMLElement} */ (document.getElementById("viewer")), scene);
bindKeys(viewer, document);
viewer.restore(location.hash);
addEventListener("hashchange", () => viewer.restore(location.hash));

// The address follows the view, but no oftener than browsers allow.
let lastAddress = viewer.address();
setInterval(() => {
  if (viewer.address() !== lastAddress) history.replaceState(null, "", (lastAddress = viewer.address()));
}, 400);
document.body.dataset.ready = "true";
