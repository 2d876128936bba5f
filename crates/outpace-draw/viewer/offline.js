// Starts the viewer in a page that holds its own scene.

import { bindKeys } from "./keys.js";
import { decodeColumns, sceneOf } from "./scene.js";
import { Viewer } from "./viewer.js";

const ownKeys = JSON.parse(document.getElementById("data")?.textContent ?? "");
const ownText = atob(ownKeys.packed);
const deflated = new Uint8Array(ownText.length).map((_, index) => ownText.charCodeAt(index));
const inflated = new Response(new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")));
const ownScene = sceneOf(ownKeys, decodeColumns(ownKeys, new Uint8Array(await inflated.arrayBuffer())));
const ownViewer = new Viewer(/** @type {HTMLElement} */ (document.getElementById("viewer")), ownScene);
bindKeys(ownViewer, document);
ownViewer.restore(location.hash);
addEventListener("hashchange", () => ownViewer.restore(location.hash));

// The address follows the view, but no oftener than browsers allow.
let lastAddress = ownViewer.address();
setInterval(() => {
  if (ownViewer.address() !== lastAddress) history.replaceState(null, "", (lastAddress = ownViewer.address()));
}, 400);
document.body.dataset.ready = "true";
