// What the browser tests share: running connote, and opening its pages in the Chromium on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(join(tmpdir(), "connote-"));
let launched;

after(async () => {
  await (await launched)?.close();
  rmSync(scratch, { recursive: true });
});

// A path in the project.
export const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

// A new folder that goes when the tests end.
export const folder = () => mkdtempSync(join(scratch, "test-"));

// Runs the host, offline and with an empty cache, and returns its standard output.
export function connote(...args) {
  const env = { ...process.env, CONNOTE_OFFLINE: "1", CONNOTE_CACHE: join(scratch, "cache") };
  return execFileSync(source("build/connote"), args, { env, encoding: "utf8", stdio: "pipe" });
}

function launch() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

// Waits until every figure has been drawn as its controls now say.
export const drawn = (page) =>
  page.evaluate(() =>
    Promise.all([...connote.views.values()].map((view) => view.drawn)).then(() => {}),
  );

// Opens a saved page and gives it to `use`. A console error or a request fails the test.
export async function withPage(path, use, device = { viewport: { width: 1100, height: 900 } }) {
  launched ??= launch();
  const context = await (await launched).newContext({ ...device, offline: true });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const address = pathToFileURL(path).href;
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => {
    const url = request.url();
    if (url !== address && !/^(data|blob):/.test(url)) problems.push(`request for ${url}`);
  });
  const crashed = new Promise((_, reject) => page.on("pageerror", reject));
  const visit = async () => {
    await page.goto(address);
    await page.waitForSelector("body[data-ready]", { state: "attached" });
    assert.deepEqual(problems, []);
    await use(page);
    assert.deepEqual(problems, []);
  };
  try {
    await Promise.race([visit(), crashed]);
  } finally {
    await context.close();
  }
}

// Clicks a figure's download button, and returns the path of the file that arrives.
export async function download(page, figure, format) {
  const arrival = page.waitForEvent("download");
  await page.locator(`#${figure}`).getByRole("button", { name: format }).click();
  return (await arrival).path();
}
