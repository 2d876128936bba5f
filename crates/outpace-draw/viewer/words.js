// The viewer's own words, and numbers as people say them. Times are rounded toward early.
// Text that comes with a scene is in the reader's language already, and is shown as it is.

/** @import { Scene } from "#viewer/scene.js" */
/**
 * @typedef {Record<string, string | number>} Values
 * @typedef {(id: string, values: Values) => string | undefined} Catalogue
 */

/** @type {Catalogue} */
let lookUp = () => undefined;

/**
 * From now on, messages are in this catalogue's language.
 * @param {Catalogue} catalogue
 */
export function useCatalogue(catalogue) {
  lookUp = catalogue;
}

/**
 * Words in the reader's language, or in English if the catalogue lacks the id.
 * @param {string} id
 * @param {string} english
 * @param {Values} values One for each `{name}` in the English.
 */
export function message(id, english, values = {}) {
  return lookUp(id, values) ?? english.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * A length of time, in a scene's unit.
 * @param {Scene} scene
 * @param {number} time
 */
export function duration({ isTicks }, time) {
  if (isTicks) {
    const ticks = Number(time.toFixed(5));
    return ticks === 1 ? message("one-tick", "1 tick") : message("tick-count", "{ticks} ticks", { ticks });
  }
  const [hours, minutes] = [Math.floor(time / 3600), Math.floor(time / 60) % 60];
  const seconds = time < 60 ? Math.floor(time * 10 + 1e-6) / 10 : Math.floor(time % 60);
  const parts = [];
  if (hours) parts.push(message("hours", "{hours} h", { hours }));
  if (minutes) parts.push(message("minutes", "{minutes} min", { minutes }));
  if (seconds || !parts.length) parts.push(message("seconds", "{seconds} s", { seconds: seconds || 0 }));
  return parts.join(" ");
}

/**
 * What a clock shows so many seconds after its origin, as the summary says it.
 * @param {NonNullable<Scene["origin"]>} origin
 * @param {number} seconds
 */
function onClock(origin, seconds) {
  const later = Math.floor(origin.seconds + seconds + 1e-3);
  const [date, clock] = new Date(1000 * later).toISOString().split("T");
  const time = clock.slice(0, seconds < 3600 && later % 60 ? 8 : 5) + (origin.isUtc ? " UTC" : "");
  const days = Math.floor(later / 86400) - Math.floor(origin.seconds / 86400);
  if (!days) return time;
  return origin.hasDate ? message("on-date", "{time} on {date}", { time, date }) : message("on-day", "{time} on day {day}", { time, day: days + 1 });
}

/**
 * A point in time, in a scene's unit.
 * @param {Scene} scene
 * @param {number} time
 */
export function moment(scene, time) {
  if (time === Infinity) return message("never", "never");
  if (time < 0) return message("before-start", "before the start");
  if (scene.origin) return onClock(scene.origin, time);
  return scene.isTicks ? message("at-tick", "tick {tick}", { tick: Number(time.toFixed(5)) }) : duration(scene, time);
}

/** @param {number} metres */
export function distance(metres) {
  return metres >= 1000 ? `${Number((metres / 1000).toFixed(1))} km` : `${Number(metres.toFixed(metres < 10 ? 2 : 0))} m`;
}
