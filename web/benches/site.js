// Times the site in a browser, for `cargo bench --bench site`.
//
//   edit MAP   prints the milliseconds from a drawn and a typed edit to the answer, and the longest frame
//   load       prints tables of the first load, and of a what-if on Seaside

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expectText, paste, pixelOf, startSite, studied } from "../tests/site.js";

const median = (values) => values.sort((one, other) => one - other)[values.length >> 1];

/** From now on, `times` gets the time from each press of a key or a button to the answer's change. */
function watch() {
  Object.assign(window, { times: [], longest: 0 });
  let [pressed, frame] = [0, performance.now()];
  for (const type of ["pointerup", "paste"]) addEventListener(type, () => (pressed = performance.now()), true);
  const { set } = Object.getOwnPropertyDescriptor(HTMLOutputElement.prototype, "value");
  Object.defineProperty(document.getElementById("answer"), "value", {
    set(text) {
      set.call(this, text);
      window.times.push(performance.now() - pressed);
    },
  });
  requestAnimationFrame(function next() {
    window.longest = Math.max(window.longest, -frame + (frame = performance.now()));
    requestAnimationFrame(next);
  });
}

async function edit(site, path) {
  const page = await site.visit("", { reducedMotion: "reduce" });
  await paste(page, "#map-text", readFileSync(path, "utf8"));
  await expectText(page, "#case", /1000×1000/);
  await page.waitForTimeout(2500);
  await page.evaluate(watch);
  const timeOf = async (act) => {
    for (let turn = 0; turn < 11; turn++) await act(turn).then(() => page.waitForTimeout(900));
    return median(await page.evaluate(() => window.times.splice(0)));
  };
  const corner = await pixelOf(page, [1000, 1000], [3, 3]);
  const drawn = await timeOf(() => page.mouse.click(...corner));
  await page.locator("#map-text .cm-content").press("Control+End");
  const typed = await timeOf(() => page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }));
  console.log(drawn, typed, await page.evaluate(() => window.longest));
}

async function load(site) {
  await expectText(await site.visit(), "#race-stage #clock", /tick [1-9]/);
  console.log(`The first load, up to a playing race: ${Math.ceil(site.served.reduce((sum, { size }) => sum + size, 0) / 1000)} KB\n`);
  const [firsts, changes] = [[], []];
  for (let turn = 0; turn < 5; turn++) {
    const page = await site.visit("#tab=study");
    const timed = async (act) => {
      await page.evaluate(() => {
        let began;
        window.took = new Promise((resolve) => new MutationObserver(() => {
          if (document.getElementById("study").ariaBusy === "true") began ??= performance.now();
          else requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        }).observe(document.getElementById("study"), { attributeFilter: ["aria-busy"] }));
      });
      await act();
      return page.evaluate(() => window.took);
    };
    const first = await timed(() => page.setInputFiles("#folder", join(process.env.OUTPACE_TEST_DATA, "seaside")));
    await page.locator("#settings").getByText("Close", { exact: true }).click();
    const bare = await timed(() => page.locator("#study-stage #map").click());
    await page.getByText("Remove").click();
    await studied(page);
    const places = await timed(() => page.locator("[name=places]").selectOption("seaside/people.csv"));
    firsts.push([first, first + places]);
    changes.push([bare, await timed(() => page.locator("#study-stage #map").click())]);
    await page.close();
  }
  console.log("| Seaside | first load, ms | a closure, ms | share |\n|---|--:|--:|--:|");
  ["its roads", "and 4,502 places"].forEach((name, column) => {
    const [first, change] = [firsts, changes].map((all) => median(all.map((turn) => turn[column])));
    console.log(`| ${name} | ${first.toFixed(0)} | ${change.toFixed(0)} | ${(change / first).toFixed(2)} |`);
  });
}

const site = await startSite();
await { edit, load }[process.argv[2]](site, process.argv[3]);
await site.close();
