import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { ROOT, expectText, outpace, startSite, studied } from "./site.js";
import { change, download, sameAsCommand } from "./study.js";

const site = await startSite();
after(site.close);

const valley = (...names) => names.map((name) => join(ROOT, "examples/valley", name));

test("each what-if on the example town is the command's too, and survives a reload", async () => {
  const page = await site.visit("#tab=study");
  await page.click("#town");
  const tables = [await sameAsCommand(site, page)];
  await change(page, "Close", "Valley Road");
  tables.push(await sameAsCommand(site, page));
  await expectText(page, "#command", /^outpace compare town.toml town-what-if.toml --places households.csv/);
  await change(page, "Protect", "Pine Heights");
  await change(page, "Shelter", "Mill Lane");
  tables.push(await sameAsCommand(site, page));
  await page.locator("[name=speed]").fill("0.5");
  await page.keyboard.press("Tab");
  tables.push(await sameAsCommand(site, page));
  assert.equal(new Set(tables).size, 4);

  await page.reload();
  assert.equal(await sameAsCommand(site, page), tables[3]);
  assert.deepEqual(await page.locator("#changes li").allTextContents(), ["Close Valley Road", "Protect Pine Heights", "A shelter at Mill Lane"].map((words, index) => `${index + 1}. ${words}Remove`));
  await page.locator("[name=compares]").uncheck();
  assert.notEqual(await sameAsCommand(site, page), tables[3]);
  assert.match(readFileSync(await download(site, page, "html"), "utf8"), /<canvas id="map"/);
  assert.match(readFileSync(await download(site, page, "svg"), "utf8"), /^<svg[^]*Valley Road/);
  assert.match(readFileSync(await download(site, page, "txt"), "utf8"), /new shelter 1/);

  const zip = await download(site, page, "zip");
  await page.setInputFiles("#files", valley("bridge_out.toml"));
  await expectText(page, "#command", /^outpace deadline bridge_out.toml --places households.csv/);

  const other = await site.visit("#tab=study");
  await other.setInputFiles("#files", zip);
  await studied(other);
  assert.deepEqual(await other.locator("[name=scenario] option").allTextContents(), ["town-what-if.toml", "town.toml"]);
});

test("a missing file is named, and dropping it is the cure", async () => {
  const page = await site.visit("#tab=study");
  await page.setInputFiles("#files", valley("scenario.toml", "roads.asc", "elevation.asc", "homes.csv"));
  await expectText(page, "#study-problem", /fire_min\.asc[^]*drop that file here too/);
  const drop = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "fire_min.asc"));
    return data;
  }, readFileSync(valley("fire_min.asc")[0], "utf8"));
  await page.dispatchEvent("#study", "drop", { dataTransfer: drop });
  await expectText(page, "#study-stage #outcome", /^Leave this place before/);
  await page.locator("[name=places]").selectOption("homes.csv");
  const before = await sameAsCommand(site, page);
  await change(page, "Shelter", "25, 40");
  await expectText(page, "#study-problem", /blocked cell[^]*nearest passable cell is \[32, 40\]/);
  assert.equal(await sameAsCommand(site, page), before);
  await change(page, "Shelter", "32, 40");
  await page.locator("[name=compares]").uncheck();
  assert.notEqual(await sameAsCommand(site, page), before);
});

test("files that are no scenario, and a format that only the command reads, are named", async () => {
  const page = await site.visit("#tab=study");
  await page.setInputFiles("#files", valley("fire_min.asc"));
  await expectText(page, "#study-problem", /none of these files is a scenario/);
  const [scenario, roads] = ["packed.toml", "roads.gpkg"].map((name) => join(site.folder, name));
  writeFileSync(scenario, readFileSync(valley("town.toml")[0], "utf8").replace("town.geojson", "roads.gpkg"));
  outpace(["deadline", ...valley("town.toml"), "-o", roads]);
  await page.setInputFiles("#files", [scenario, roads]);
  await expectText(page, "#study-problem", /roads\.gpkg[^]*GeoPackage[^]*help: .*GeoJSON/);
});
