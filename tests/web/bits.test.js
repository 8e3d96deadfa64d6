// A browser gives the same bits as a native build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, setting, withRig } from "./browser.js";

/** @param {string} what */
const native = (what) => execFileSync(setting("RIG_ENGINES"), [what], { encoding: "utf8" });

test("the solver gives its pinned hash", async (t) => {
  const page = await open(t, "./");
  const [computed, pinned] = await page.evaluate(async () => {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("rig_web_hash.wasm"));
    const exports = /** @type {Record<string, () => bigint>} */ (instance.exports);
    return [exports.computed(), exports.pinned()].map((hash) => BigInt.asUintN(64, hash).toString(16));
  });
  assert.equal(computed, pinned);
  t.diagnostic(`the hash is ${computed}`);
});

test("the shared play gives the native views", async (t) => {
  const policy = readFileSync(new URL("../engines/camera.lua", import.meta.url), "utf8");
  const views = await withRig(
    t,
    (rig, [policy, play]) => {
      const camera = rig.camera(policy);
      /** @type {import("rig").Subject[]} */
      const subjects = [];
      const data = (/** @type {string[]} */ [key, value]) => (key ? { [key]: Number(value) } : {});
      const hex = (/** @type {number} */ bits) => bits.toString(16).padStart(8, "0");
      let printed = "";
      for (const [command, ...words] of play.split("\n").map((line) => line.split(" "))) {
        const numbers = words.map(Number);
        if (command === "resize") camera.resize(numbers[0], numbers[1]);
        if (command === "signal") camera.signal(words[0], data(words.slice(1)));
        if (command === "subject") {
          const [number, x, y, width, height] = numbers;
          const id = Number.isNaN(number) ? words[0] : number;
          subjects.push({
            id,
            x,
            y,
            width,
            height,
            tags: words[5],
            teleported: words[6] === "1",
            data: data(words.slice(7)),
          });
        }
        if (command !== "step") continue;
        for (const { view } of camera.step(numbers[0], subjects.splice(0)).panes) {
          const bits = new Uint32Array(Float32Array.of(view.x, view.y, view.height, view.rotation).buffer);
          printed += `${Array.from(bits, hex).join(" ")}\n`;
        }
      }
      return printed;
    },
    policy,
    native("play"),
  );
  assert.deepEqual(views.split("\n"), native("views").split("\n"));
  t.diagnostic(`${views.split("\n").length - 1} views are the same`);
});
