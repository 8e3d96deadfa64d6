// The ES module, as a game would use and misuse it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { toScreen, toWorld } from "../../bindings/web/rig.js";
import { open, withRig } from "./browser.js";

const ECHO = `return rig.policy { shots = { main = {} }, on = {
  echo = function(cam, data) cam:emit("back", data) end,
  count = function(cam) cam.state.n = (cam.state.n or 0) + 1 cam:emit("n" .. cam.state.n) end } }`;

test("with no policy it gives the README's first view, and converts points", async (t) => {
  const view = await withRig(t, (rig) => {
    const camera = rig.camera();
    camera.resize(1280, 720);
    return camera.step(1 / 60, [
      { id: 1, x: 0, y: 0 },
      { id: 2, x: 20, y: 4 },
    ]).view;
  });
  assert.deepEqual([view.x, view.y, view.height], [10, 2, 13.5]);
  const [pixel, point] = [toScreen(view, { x: 10, y: 8.75 }), toWorld(view, { x: 0, y: 720 })];
  const rounded = [pixel.x, pixel.y, point.x, point.y].map((it) => Math.round(it * 100) / 100 + 0);
  assert.deepEqual(rounded, [640, 0, -2, -4.75]);
});

test("a view across a seam is drawn twice", async (t) => {
  const centers = await withRig(t, async (rig) => {
    const { drawPanes } = await import("rig");
    const camera = rig.camera("return rig.policy { wrap = { x = { 0, 200 } }, shots = { main = {} } }");
    const context = new OffscreenCanvas(1280, 720).getContext("2d");
    if (!context) throw new Error("there is no 2D context");
    /** @type {number[]} */
    const centers = [];
    drawPanes(context, camera.step(0.1, [{ id: 1, x: 199, y: 0 }]), (view) => centers.push(view.x));
    return centers;
  });
  assert.deepEqual(centers, [199, -1]);
});

test("limits on the aspect give a viewport, with black on each side", async (t) => {
  const { frame, row } = await withRig(t, async (rig) => {
    const { drawPanes } = await import("rig");
    const camera = rig.camera("return rig.policy { aspect = 2, shots = { main = {} } }");
    camera.resize(400, 100);
    const frame = camera.step(0.1, [{ id: 1, x: 0, y: 0 }]);
    const context = new OffscreenCanvas(400, 100).getContext("2d");
    if (!context) throw new Error("there is no 2D context");
    drawPanes(context, frame, () => {
      context.fillStyle = "red";
      context.fillRect(-99, -99, 198, 198);
    });
    return { frame, row: [99, 100, 299, 300].map((x) => context.getImageData(x, 50, 1, 1).data.join()) };
  });
  assert.deepEqual([frame.viewportMin.x, frame.viewportMax.x, frame.screen.x], [100, 300, 400]);
  assert.equal(toScreen(frame.view, { x: 0, y: 0 }).x, 200);
  assert.deepEqual(row, ["0,0,0,255", "255,0,0,255", "255,0,0,255", "0,0,0,255"]);
});

test("data and names come back from Lua as they went in", async (t) => {
  const data = { flag: true, number: 0.1, subject: "héro", text: "é🐳" };
  const event = await withRig(
    t,
    (rig, [policy, data]) => {
      const camera = rig.camera(policy);
      camera.signal("echo", JSON.parse(data));
      return camera.step(0.1, [{ id: "héro", x: 0, y: 0 }]).events.find(({ kind }) => kind === "emit");
    },
    ECHO,
    JSON.stringify(data),
  );
  assert.deepEqual(event, { kind: "emit", name: "back", subject: "héro", data });
});

test("a policy's state is kept by a reload, a snapshot and a save, and not by a new level", async (t) => {
  const counts = await withRig(
    t,
    (rig, [policy]) => {
      const camera = rig.camera(policy);
      const count = (before = () => {}) => {
        before();
        camera.signal("count");
        return camera.step(0.1, []).events.find(({ kind }) => kind === "emit")?.name;
      };
      const [first, snapshot, saved] = [count(), camera.snapshot(), camera.save()];
      const changes = [
        () => {},
        () => camera.restore(snapshot),
        () => camera.restore(saved),
        () => camera.reload(policy),
        () => camera.startLevel(policy),
      ];
      return [first, ...changes.map((change) => count(change))];
    },
    ECHO,
  );
  assert.deepEqual(counts, ["n1", "n2", "n2", "n2", "n3", "n1"]);
});

test("modules, levels and tunables come from the options", async (t) => {
  const level = readFileSync(new URL("../../scripts/policies/rooms.tmx", import.meta.url), "utf8");
  const view = await withRig(
    t,
    (rig, [level]) => {
      const files = {
        "a/rooms.tmx": new TextEncoder().encode(level),
        "a/shot.lua":
          "return { aim = { x = #rig.level('rooms.tmx'), y = 0 }, zoom = { height = rig.tunable('h', 1) } }",
      };
      const policy = "return rig.policy { shots = { main = require 'shot' } }";
      return rig.camera(policy, { name: "a/main.lua", files, tunables: { h: 7 } }).step(0.1, []).view;
    },
    level,
  );
  assert.ok(view.height === 7 && view.x > 1, JSON.stringify(view));
});

test("a wrong call says what is wrong, and leaves no subject behind", async (t) => {
  const [messages, x] = await withRig(t, (rig) => {
    const [camera, freed] = [rig.camera(), rig.camera()];
    freed.free();
    freed.free();
    const [far, wrong] = [{ id: 9, x: 500, y: 0 }, JSON.parse('"1"')];
    const calls = [
      () => camera.step(0.1, [far, { id: 1, x: wrong, y: 0 }]),
      () => camera.step(0.1, [far, { id: -1, x: 0, y: 0 }]),
      () => camera.step(0.1, [far, { id: 1, x: 0, y: 0, data: { list: JSON.parse("[]") } }]),
      () => camera.step(wrong, [far]),
      () => camera.signal("a\0b"),
      () => camera.shapes(3),
      () => freed.cut(),
    ];
    const message = (/** @type {() => unknown} */ call) => {
      try {
        call();
      } catch (error) {
        return String(error);
      }
    };
    return [calls.map(message), camera.step(0.1, [{ id: 1, x: 3, y: 0 }]).view.x];
  });
  assert.deepEqual(messages, [
    "TypeError: subjects[1].x: expected a number, got string",
    "TypeError: subjects[1].id: expected a name or a whole number, 0 or more, got -1",
    "TypeError: subjects[1].data.list: expected a number, a string, a boolean or { id }",
    "TypeError: dt: expected a number, got string",
    "TypeError: name: a string may not have a zero in it",
    "RigError: index: it is 3, and there are only 1",
    "TypeError: this camera has been freed",
  ]);
  assert.equal(x, 3);
});

for (const [code, problem] of /** @type {[string, RegExp][]} */ ([
  ["while true do end", /10000000 instructions/],
  ["local s = ('x'):rep(1e7) while true do local _ = s .. 'y' end", /2 seconds/],
  ["local t, s = {}, ('x'):rep(1e5) for i = 1, 1e6 do t[i] = s .. i end", /64 MiB/],
  ["local function f() return 1 + f() end f()", /endless recursion/],
  ["local function f() return ('x'):gsub('.', f) end f()", /stack overflow/],
  ["local function f() return pcall(f) end f()", /stack overflow/],
  ["local function f() return coroutine.wrap(f)() end f()", /stack overflow/],
  [`local _ = ${"(".repeat(999)}1${")".repeat(999)}`, /overflow|limit/],
  ["error(('%.3f %5s'):format(tonumber('1.5e1'), 0.1))", /15\.000 {3}0\.1/],
])) {
  test(`the module goes on after ${code.slice(0, 70)}`, async (t) => {
    const [message, shot] = await withRig(
      t,
      (rig, [policy, code]) => {
        const camera = rig.camera(policy);
        try {
          camera.reload(code);
        } catch (error) {
          return [String(error), camera.step(0.1, []).shot];
        }
        return ["no error", ""];
      },
      ECHO,
      code,
    );
    assert.match(message, /^RigError/);
    assert.match(message, problem);
    assert.equal(shot, "main");
  });
}

test("print reaches the console", async (t) => {
  const page = await open(t, "example/?frames=10");
  const heard = page.waitForEvent("console", (line) => line.text().endsWith("é\t1.5"));
  await page.evaluate(async (policy) => {
    (await (await import("rig")).loadRig()).camera(`print('é', 1.5) ${policy}`);
  }, ECHO);
  await heard;
});
