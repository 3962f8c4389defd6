import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, connote, download, drawn, folder, source, withPage } from "./support.mjs";

const out = folder();
const data = folder();
connote("-e", "dofile(arg[1])(arg[2])", source("tests/languages.lua"), data);
const inputs = { "from-model": "sv.txt", "to-model": "en.txt", dictionary: "sv-en.tsv" };
const flags = Object.entries(inputs).flatMap(([flag, name]) => [`--${flag}`, join(data, name)]);
connote("translatability", "--out", out, ...flags);
const report = join(out, "report.html");

const nodes = (page, figure) =>
  page.evaluate(
    (name) =>
      connote.views
        .get(name)
        .network.nodes()
        .map((node) => ({
          ...node.data(),
          ...node.renderedPosition(),
          box: node.renderedBoundingBox(),
        })),
    figure,
  );

test("the translatability report shows the curves, pairs, clusters and networks", () =>
  withPage(report, async (page) => {
    assert.equal(await page.locator("#costs .legendtext").count(), 4);
    assert.match(await page.textContent("#pairs"), /before[^]*after/);
    assert.match(await page.textContent("#methods tbody"), /gradient/);
    await page.fill("#clusters input", "t20w");
    assert.equal(await page.locator("#clusters tbody tr").count(), 1);

    const [least, most] = [await nodes(page, "least"), await nodes(page, "most")];
    const sized = (all) => all.filter((node) => node.value !== null);
    assert.equal(least.filter((node) => /^t20w\d+$/.test(node.label)).length, 12);
    assert.ok(sized(least).every((node) => node.label.startsWith("å")));
    assert.ok(sized(least).every((node) => node.diameter < sized(most)[0].diameter));
    assert.ok(most.some((node) => node.label === "</script><b>=1"));

    await page.locator("#least canvas").first().hover({ position: least[0], force: true });
    assert.match(await page.textContent("#least .readout"), /^t20w1: .*\(0\.\d\d\)/);
    await page.locator("#least").getByRole("button", { name: "Next" }).click();
    await drawn(page);
    assert.ok((await nodes(page, "least")).every((node) => !/^t20w/.test(node.label)));
    await page.locator("#least").getByRole("button", { name: "Previous" }).click();
    await drawn(page);
    assert.deepEqual(await nodes(page, "least"), least);
    assert.equal(
      readFileSync(await download(page, "least", "PNG")).toString("latin1", 1, 4),
      "PNG",
    );
  }));

test("on a phone the page and its networks fit", () =>
  withPage(
    report,
    async (page) => {
      const { width } = PHONE.viewport;
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
      for (const { box } of await nodes(page, "most")) assert.ok(box.x1 >= -2 && box.x2 <= width);
    },
    PHONE,
  ));
