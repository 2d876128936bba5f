// The offline page's viewer, in a corner of this page.

import { bindKeys } from "../../crates/outpace-draw/viewer/keys.js";
import { sceneOf } from "../../crates/outpace-draw/viewer/scene.js";
import style from "../../crates/outpace-draw/viewer/viewer.css";
import markup from "../../crates/outpace-draw/viewer/viewer.html";
import { Viewer } from "../../crates/outpace-draw/viewer/viewer.js";
import { make } from "./dom.js";
import { translate } from "./say.js";

/** @import { Unpacked } from "./unpack.js" */

const FITTED = `#viewer { padding: 0; grid-template-columns: minmax(0, 1fr) 17rem; }
#viewer :is(#title, #link) { display: none; }
#viewer #outcome { min-height: 2.8em; }
@media (pointer: coarse) { #viewer #help p:last-child { display: none; } }`;

export class Stage {
  /**
   * @param {HTMLElement} host
   * @param {string} hint How this tab's tools are used.
   * @param {string} moreStyle
   */
  constructor(host, hint, moreStyle = "") {
    const shadow = host.attachShadow({ mode: "open" });
    shadow.innerHTML = `<style>${style}${FITTED}${moreStyle}</style>${markup}`;
    this.root = /** @type {HTMLElement} */ (shadow.getElementById("viewer"));
    shadow.getElementById("help")?.prepend(make("p", hint));
    translate(this.root);
    /** @type {Viewer | null} */
    this.viewer = null;
  }

  /** @param {Unpacked} unpacked */
  show({ keys, columns }) {
    const scene = sceneOf(keys, columns);
    if (this.viewer) this.viewer.setScene(scene);
    else bindKeys((this.viewer = new Viewer(this.root, scene)), this.root);
    return this.viewer;
  }
}
