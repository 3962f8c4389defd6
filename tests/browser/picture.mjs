// Makes docs/explorer.png, the README's picture. After `scripts/test --browser`, run
// `node tests/browser/picture.mjs`. It needs ImageMagick.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { connote, drawn, folder, source, withPage } from "./support.mjs";

const PICTURE = source("docs/explorer.png");
// Cuts off the caption, adds a margin and makes the file small.
const FINISH = "-gravity south -chop 0x70 -bordercolor white -border 16 +dither -colors 255 -strip";
const WINDOW = { viewport: { width: 1000, height: 900 } };

test("draws the README's picture", () => {
  const path = join(folder(), "explorer.html");
  connote("-e", 'cn.plot.explorer(cn.space "glove-sample", { name = "space" }):save(arg[1])', path);
  const photograph = async (page) => {
    await page.getByLabel("Add a word").fill("welfare yacht");
    await page.keyboard.press("Enter");
    await drawn(page);
    await page.locator("#space").screenshot({ path: PICTURE });
    execFileSync("convert", [PICTURE, ...FINISH.split(" "), `PNG8:${PICTURE}`]);
  };
  return withPage(path, photograph, WINDOW);
});
