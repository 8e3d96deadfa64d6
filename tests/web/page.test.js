// examples/web and the page in docs/web.md, as a visitor uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, setting } from "./browser.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** @type {(page: Page, name: string) => Promise<Buffer>} */
const photograph = (page, name) => page.screenshot({ path: `${setting("RIG_PICTURES")}/web-${name}.png` });

/** Selects some of the policy, and types over it. @type {(page: Page, old: string, text: string) => Promise<void>} */
async function retype(page, old, text) {
  const box = page.locator("#policy");
  const start = (await box.inputValue()).indexOf(old);
  assert.notEqual(start, -1, `the policy has no ${old}`);
  await box.focus();
  await box.evaluate(
    (/** @type {HTMLTextAreaElement} */ it, [from, to]) => it.setSelectionRange(from, to),
    [start, start + old.length],
  );
  await page.keyboard.type(text);
}

/** @param {Page} page */
async function goesOn(page) {
  const before = await page.locator("#state").innerText();
  await page.locator("#state", { hasNotText: before }).waitFor();
}

/** @type {(page: Page, x: number, y: number) => Promise<number[]>} */
const pixel = (page, x, y) =>
  page
    .locator("canvas")
    .evaluate(
      (/** @type {HTMLCanvasElement} */ it, [x, y]) => [
        ...(it.getContext("2d")?.getImageData(it.width * x, it.height * y, 1, 1).data ?? []),
      ],
      [x, y],
    );
const BARS = [0x0e, 0x0c, 0x1f, 255];

test("it plays two tours by itself", async (t) => {
  const page = await open(t, "example/?frames=3000&overlay");
  const notice = page.locator("#notice[data-result]");
  assert.match(await notice.innerText(), /^The camera moved \d{3}/);
  assert.equal(await notice.getAttribute("data-result"), "passed");
  await photograph(page, "overlay");
});

test("it shows a border when the birds part, bars for the whale and a fade at the gate", async (t) => {
  const [parted, whale, gate] = await Promise.all(
    [400, 850, 1164].map((frames) => open(t, `example/?frames=${frames}`)),
  );
  await sees(parted, "#state", /^flight/);
  assert.deepEqual(await pixel(parted, 0.5, 0.5), BARS);
  await sees(whale, "#state", /^whale/);
  assert.deepEqual(await pixel(whale, 0.5, 0.05), BARS);
  assert.notDeepEqual(await pixel(whale, 0.5, 0.5), BARS);
  await sees(gate, "#state", /^gate/);
  assert.ok(Math.max(...(await pixel(gate, 0.5, 0.5)).slice(0, 3)) < 50);
  await Promise.all([photograph(parted, "parted"), photograph(whale, "whale")]);
});

test("it refuses a wrong number of frames", async (t) => {
  const problem = 'frames: expected a whole number from 1 to 999999, got "<b>"';
  await sees(await open(t, "example/?frames=<b>", [problem]), "#notice[data-result=failed]", problem);
});

test("typing changes the camera, and a typo shows its line while the game goes on", async (t) => {
  const page = await open(t, "example/");
  await sees(page, "#verdict", "live");
  await retype(page, "min_height = 22, max_height = 30", "height = 47");
  await sees(page, "#state", "height 47.0");

  await retype(page, "padding = 4", "paddng = 4");
  await sees(page, "#report", /unknown key "paddng"; did you mean "padding"\?\s+--> camera.lua:14:7/);
  await sees(page, ".faulty", "paddng = 4");
  await goesOn(page);
  await sees(page, "#state", "height 47.0");
  await photograph(page, "typo");

  await page.getByRole("button", { name: "Reset" }).click();
  await sees(page, "#verdict", "live");
  assert.equal(await page.locator("#report").textContent(), "");
  await sees(page, "#state", /height 2\d/);
});

test("an endless loop is stopped, in the file or in a hook, and markup stays text", async (t) => {
  const page = await open(t, "example/");
  await sees(page, "#verdict", "live");
  const box = page.locator("#policy");
  for (const [policy, verdict, report] of [
    ["while true do end", "the last good version", "an endless loop?"],
    ["error('<img src=x><b>bold</b>')", "the last good version", "error: <img src=x><b>bold</b>"],
    [
      "return rig.policy { shots = { a = {} }, update = function() while true do end end }",
      "a function failed",
      "an endless loop?",
    ],
  ]) {
    await box.fill(policy);
    await sees(page, "#report", report);
    await sees(page, "#verdict", verdict);
    assert.equal(await page.locator("img, b").count(), 0);
    await goesOn(page);
  }
});

test("keys steer the gold bird and toggle the overlay, but not while they type", async (t) => {
  const page = await open(t, "example/");
  await sees(page, "#verdict", "live");
  await page
    .locator("#policy")
    .fill("return rig.policy { shots = { a = { subjects = { ids = { 'gold' } } } } } --");
  await page.keyboard.type("o");
  assert.equal(await page.locator("#overlay").isChecked(), false);
  await page.locator("canvas").click();
  await page.keyboard.press("o");
  assert.equal(await page.locator("#overlay").isChecked(), true);
  // By itself it never flies down to the level's floor.
  await page.keyboard.down("ArrowDown");
  await sees(page, "#state", /y -?0\.0/);
});

test("the page in the docs follows its player, and hears from its policy", async (t) => {
  const page = await open(t, "docs/");
  await page.waitForEvent("console", (line) => line.text().includes("arrived"));
  // The player has gone far from the origin, and is still drawn in the middle.
  assert.deepEqual(await pixel(page, 0.5, 0.5), [255, 99, 71, 255]);
});
