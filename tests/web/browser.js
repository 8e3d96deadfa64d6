// Headless Chromium, on the site that .ci/web has built and is serving.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set: run these tests with .ci/web`);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * Opens a page for one test, which fails if the page throws anything but `expected`.
 * @param {import("node:test").TestContext} test
 * @param {string} path
 * @param {string[]} expected
 */
export async function open(test, path, expected = []) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  /** @type {string[]} */
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error.message));
  test.after(async () => {
    await page.close();
    assert.deepEqual(thrown, expected);
  });
  await page.goto(new URL(path, setting("RIG_SITE")).href);
  return page;
}

/**
 * Runs `work` in the browser, with a fresh Rig. It sees nothing of its own file but `input`.
 * @template T
 * @param {import("node:test").TestContext} test
 * @param {(rig: Awaited<ReturnType<typeof import("rig").loadRig>>, input: string[]) => T} work
 * @param {string[]} input
 * @returns {Promise<T>}
 */
export async function withRig(test, work, ...input) {
  const page = await open(test, "example/?frames=10");
  return page.evaluate(
    `import("rig").then((it) => it.loadRig()).then((rig) => (${work})(rig, ${JSON.stringify(input)}))`,
  );
}
