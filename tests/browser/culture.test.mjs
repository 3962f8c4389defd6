import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { connote, folder, withPage } from "./support.mjs";

test("the culture report puts the survey's words where Lua does", () => {
  const out = folder();
  connote("culture", "--out", out);
  const golf = connote(
    "-e",
    'print(cn.load("glove-sample"):dimension("affluence"):project "golf")',
  );
  return withPage(join(out, "report.html"), async (page) => {
    const poles = await page.locator("#space .annotation-text").allTextContents();
    assert.deepEqual(poles, ["poor", "rich", "feminine", "masculine", "evil", "good"]);
    assert.equal(await page.locator("#space .legendtext").count(), 7);
    const points = await page.evaluate(() =>
      connote.views
        .get("space")
        .plot.data.flatMap(({ hovertext = [], x }) => hovertext.map((text, i) => [text, x[i]])),
    );
    assert.equal(points.length, 59);
    assert.ok(Math.abs(points.find(([text]) => text.startsWith("<b>golf<"))[1] - golf) < 1e-9);
    assert.match(await page.textContent("#correlations tbody"), /morality/);
  });
});
