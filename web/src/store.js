// What survives a reload. It never leaves the browser.

import { get, set } from "idb-keyval";

/** Several sites may share one host, and so one store. */
const keyOf = (/** @type {string} */ name) => `outpace ${new URL(".", location.href).pathname} ${name}`;

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
export const recall = async (name) => get(keyOf(name)).catch(() => undefined);

/**
 * Gives whether it was kept: a store may be full, or forbidden.
 * @param {string} name
 * @param {unknown} value
 */
export const keep = async (name, value) => set(keyOf(name), value).then(() => true, () => false);
