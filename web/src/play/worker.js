// Makes a contest map's picture. That takes far longer than its answer, so it is done away from the page.

import { expose } from "comlink";

import { Sketch, initSync, set_language } from "../engine/play.js";
import { unpack } from "../unpack.js";

const methods = {
  /**
   * @param {WebAssembly.Module} module
   * @param {string} language
   */
  start(module, language) {
    initSync({ module });
    set_language(language);
  },
  /**
   * @param {string} text
   * @param {string} rules
   * @param {number} number Of the case.
   */
  scene(text, rules, number) {
    const sketch = new Sketch(text, rules);
    try {
      return unpack(sketch.scene(number));
    } finally {
      sketch.free();
    }
  },
};

/** @typedef {typeof methods} Methods */
expose(methods);
