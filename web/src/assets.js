// The site's own files, and its workers.

import { wrap } from "comlink";

import { message, refusal } from "./say.js";
import { keep, recall } from "./store.js";

/** A file of more bytes than this is kept in the store, as a browser's cache soon drops it. */
const LARGE = 1e6;

/**
 * @param {string} name
 * @param {(bytes: number) => void} onbytes
 * @returns {Promise<Blob>}
 */
async function download(name, onbytes) {
  const { url, size } = ASSETS[name];
  const kept = size > LARGE && (await recall(name));
  if (kept?.url === url) return kept.blob;
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) {
    const fault = message("cannot-download", "cannot download {name}", { name });
    throw refusal(fault, message("check-connection", "check the connection, then reload the page"));
  }
  const counter = new TransformStream({
    transform(chunk, onward) {
      onbytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body?.pipeThrough(counter)).blob();
  if (size > LARGE) await keep(name, { url, blob });
  return blob;
}

/**
 * The bytes of each, by its name.
 * @param {string[]} names
 * @param {(megabytes: string, share: number) => void} onprogress It hears of what has to be downloaded.
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
export async function load(names, onprogress = () => {}) {
  const size = names.reduce((sum, name) => sum + ASSETS[name].size, 0);
  let done = 0;
  const entries = names.map(async (name) => {
    const blob = await download(name, (bytes) => onprogress((size / 1e6).toFixed(1), (done += bytes) / size));
    return [name, await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** @param {string} name */
export const loadText = async (name) => new TextDecoder().decode((await load([name]))[name]);

/**
 * Gives a worker's methods, and the way to end it.
 * @template Methods
 * @param {string} name
 * @returns {{call: import("comlink").Remote<Methods>, end: () => void}}
 */
export function startWorker(name) {
  const worker = new Worker(ASSETS[name].url, { type: "module" });
  return { call: wrap(worker), end: () => worker.terminate() };
}
