// Joins the game, the camera and the text box. `?frames=N` plays that many frames at once and checks
// them, and `?overlay` starts with the overlay on.

import { drawPanes, drawShapes, loadRig, RigError } from "rig";
import { drawWorld } from "./art/world.js";
import { Check } from "./check.js";
import { listen } from "./controls.js";
import { openEditor } from "./editor.js";
import { Game } from "./game.js";
import { element } from "./page.js";

/** @import { Frame } from "rig" */

/** After a slow frame or a hidden tab, the game goes on from where it was. */
const LONGEST_STEP = 0.1;

const query = new URLSearchParams(location.search);
const [canvas, overlay] = [element("game", HTMLCanvasElement), element("overlay", HTMLInputElement)];
const [notice, state] = [element("notice", HTMLElement), element("state", HTMLElement)];

async function start() {
  const frames = query.get("frames");
  if (frames !== null && !/^[1-9]\d{0,5}$/.test(frames)) {
    throw new Error(`frames: expected a whole number from 1 to 999999, got "${frames}"`);
  }
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser has no 2D canvas");
  const [rig, response] = await Promise.all([loadRig(), fetch("camera.lua")]);
  if (!response.ok) throw new Error(`cannot fetch camera.lua: status ${response.status}`);
  const policy = await response.text();

  const [game, camera] = [new Game(), rig.camera(policy)];
  if (matchMedia("(prefers-reduced-motion)").matches) camera.setMotionScale(0);
  overlay.checked = query.has("overlay");
  const steering = listen(canvas, overlay);

  /** Why the text in the box is not the policy in play. @type {RigError | undefined} */
  let refusal;
  const editor = openEditor(policy, (text) => {
    try {
      camera.reload(text);
      refusal = undefined;
    } catch (error) {
      if (!(error instanceof RigError)) throw error;
      refusal = error;
    }
  });

  /** @param {number} dt */
  const step = (dt) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) =>
      Math.round(it * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    camera.resize(width, height);
    for (const signal of game.step(dt, steering())) camera.signal(signal);
    const frame = camera.step(dt, game.subjects);
    if (frame.events.some(({ kind, name }) => kind === "emit" && name === "travel")) game.travel();
    return frame;
  };

  /** @param {Frame} frame */
  const draw = (frame) => {
    context.reset();
    drawPanes(context, frame, (view) => drawWorld(context, view, game), { color: "#0e0c1f" });
    if (overlay.checked) {
      for (const pane of frame.panes.keys()) drawShapes(context, camera.shapes(pane, devicePixelRatio));
    }
    const [doing, { x, y, height }] = [frame.sequence ?? frame.zone ?? frame.shot, frame.steadyView];
    state.textContent = `${doing} · x ${x.toFixed(1)} · y ${y.toFixed(1)} · height ${height.toFixed(1)}`;
    const failure = camera.error;
    const status = refusal ? "the last good version plays on" : failure ? "a function failed" : "live";
    editor.show(status, refusal ?? failure, camera.warnings);
  };

  if (frames !== null) {
    const check = new Check();
    for (let left = Number(frames); left > 0; left--) {
      const frame = step(1 / 60);
      check.frame(frame, game.birds);
      if (left === 1) draw(frame);
    }
    return end("passed", check.finish());
  }
  notice.textContent = "";
  for (let last = await nextFrame(); ; ) {
    const now = await nextFrame();
    draw(step(Math.min((now - last) / 1000, LONGEST_STEP)));
    last = now;
  }
}

/** @returns {Promise<number>} */
function nextFrame() {
  return new Promise(requestAnimationFrame);
}

/** @type {(result: "passed" | "failed", message: string) => void} */
function end(result, message) {
  notice.textContent = message;
  notice.dataset.result = result;
}

start().catch((error) => {
  end("failed", String(error));
  throw error;
});
