/**
 * Has this worker's `fetch` answer from files that it holds, by the last part of an address.
 * @param {Record<string, ArrayBuffer>} files
 */
export function fetchFrom(files) {
  self.fetch = async (address) => new Response(files[`${address}`.replace(/.*\//, "")], { headers: { "Content-Type": "application/wasm" } });
}
