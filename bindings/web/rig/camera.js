import { filled, readFrame, readShapes } from "./frame.js";
import { Handle } from "./handle.js";
import { RigError } from "./native.js";
import { loadPolicy } from "./policy.js";
import { RigComfort, RigPolicyState } from "./structs.js";
import { number, Values } from "./values.js";

/** @import { Native } from "./native.js" */
/** @import { PolicyOptions } from "./policy.js" */
/** @import { Data, Subject } from "./values.js" */

/** @typedef {{ free(): void }} Snapshot A camera as it once was, with its policy's state. */

/** A camera and its policy. */
export class Camera {
  #native;
  #values;
  #handle;
  #policy;
  #options;

  /**
   * @param {Native} native
   * @param {string} [text]
   * @param {PolicyOptions} [options]
   */
  constructor(native, text, options = {}) {
    this.#native = native;
    this.#values = new Values(native);
    this.#options = options;
    const policy = text === undefined ? 0 : native.scope(() => loadPolicy(native, text, options));
    this.#policy = policy ? new Handle(native, "policy", policy) : undefined;
    this.#handle = new Handle(native, "camera", native.get("u32", "camera_new", policy));
  }

  get #camera() {
    return this.#handle.addressIn(this.#native);
  }

  /**
   * Solves a frame. Give every subject each time: one that is left out is gone.
   * @param {number} dt Real seconds.
   * @param {Iterable<Subject>} subjects
   */
  step(dt, subjects) {
    const native = this.#native;
    return native.scope(() => {
      number("dt", dt);
      this.#values.addSubjects(this.#camera, subjects);
      native.call("camera_step", this.#camera, this.#policy?.addressIn(native) ?? 0, dt);
      return readFrame(native, this.#values, this.#camera);
    });
  }

  /** The frame that far, from 0 to 1, between the last two steps. @param {number} fraction */
  between(fraction) {
    this.#set("interpolate", { fraction });
    return this.#native.scope(() => readFrame(this.#native, this.#values, this.#camera));
  }

  /**
   * Tells the policy that something happened.
   * @param {string} name
   * @param {Data} [data]
   */
  signal(name, data) {
    const native = this.#native;
    const send = (/** @type {number} */ values) =>
      native.call("camera_signal", this.#camera, native.text("name", name), values);
    native.scope(() => this.#values.withData("data", data, send));
  }

  /**
   * Has new text take over, as a save does in a native game. A mistake throws, and changes nothing.
   * @param {string} text
   * @param {PolicyOptions} [options] By default, those that it last had.
   */
  reload(text, options = this.#options) {
    this.#replace("policy_reload", text, options);
  }

  /**
   * The same for a new level: the camera cuts, and nothing is left of the last one.
   * @param {string} text
   * @param {PolicyOptions} [options]
   */
  startLevel(text, options = this.#options) {
    this.#replace("policy_start_level", text, options);
  }

  /** @type {(call: string, text: string, options: PolicyOptions) => void} */
  #replace(call, text, options) {
    const [native, camera] = [this.#native, this.#camera];
    if (!this.#policy) throw new TypeError("this camera was made with no policy, so has none to replace");
    const policy = this.#policy.addressIn(native);
    native.scope(() => {
      const [slot, next] = [native.borrow(4), loadPolicy(native, text, options)];
      native.view.setUint32(slot, next, true);
      native.call(call, policy, slot, camera);
    });
    this.#options = options;
  }

  /** The first error that a hook has raised since the policy was loaded, to keep on screen. */
  get error() {
    const [native, policy] = [this.#native, this.#policy?.addressIn(this.#native)];
    const state = policy && native.scope(() => filled(native, RigPolicyState, "policy_state", policy));
    return state?.error ? new RigError(state.error, state.errorLine) : undefined;
  }

  /** What looks wrong so far, such as a tag that no subject has had. @returns {string[]} */
  get warnings() {
    const policy = this.#policy?.addressIn(this.#native);
    return policy ? this.#native.get("text", "policy_warnings", policy).split("\n").filter(Boolean) : [];
  }

  /** The debug overlay of one of the last frame's panes. `scale` enlarges its lines and letters. */
  shapes(pane = 0, scale = 1) {
    const [index, factor] = [number("pane", pane), number("scale", scale)];
    return this.#native.scope(() => readShapes(this.#native, this.#camera, index, factor));
  }

  /** The index of the pane under a pixel. @type {(x: number, y: number) => number} */
  paneAt(x, y) {
    return this.#native.get("u32", "camera_pane_at", this.#camera, number("x", x), number("y", y));
  }

  /** For rollback. @returns {Snapshot} */
  snapshot() {
    return new Handle(this.#native, "camera", this.#native.get("u32", "camera_clone", this.#camera));
  }

  /** Goes back to a snapshot, or to the text that `save` gave. @param {Snapshot | string} earlier */
  restore(earlier) {
    const [native, camera] = [this.#native, this.#camera];
    if (earlier instanceof Handle) return native.call("camera_restore", camera, earlier.addressIn(native));
    const loaded = native.scope(() => native.get("u32", "camera_load", native.text("saved", earlier)));
    this.#handle.free();
    this.#handle = new Handle(native, "camera", loaded);
  }

  /** JSON, which opens on any platform and in every later release. @returns {string} */
  save() {
    return this.#native.get("text", "camera_save", this.#camera);
  }

  /** @type {(call: string, numbers?: Record<string, number>) => void} */
  #set(call, numbers = {}) {
    const checked = Object.entries(numbers).map(([what, value]) => number(what, value));
    this.#native.call(`camera_${call}`, this.#camera, ...checked);
  }

  /** Sets the screen's size in pixels. @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.#set("resize", { width, height });
  }

  /** Holds everything where it is, or lets it go on. Keep stepping with the real `dt`. */
  pause(paused = true) {
    this.#set("pause", { paused: paused ? 1 : 0 });
  }

  /** Game seconds in a real one: 0 for hit-stop. @param {number} scale */
  setTimeScale(scale) {
    this.#set("set_time_scale", { scale });
  }

  /** For reduced motion: at 0 nothing shakes or turns. @param {number} scale */
  setMotionScale(scale) {
    this.#set("set_motion_scale", { scale });
  }

  /**
   * A player's settings. Each is 1 if left out. `viewScale` goes up to 2, and the others down to 0.
   * @param {Partial<Record<"shake" | "turning" | "sway" | "zoom" | "lookahead" | "viewScale", number>>} settings
   */
  setComfort({ shake = 1, turning = 1, sway = 1, zoom = 1, lookahead = 1, viewScale = 1, ...others }) {
    const [unknown] = Object.keys(others);
    if (unknown) throw new TypeError(`unknown comfort setting ${unknown}`);
    const fields = {
      lessShake: 1 - number("shake", shake),
      lessTurning: 1 - number("turning", turning),
      lessSway: 1 - number("sway", sway),
      lessZoom: 1 - number("zoom", zoom),
      lessLookahead: 1 - number("lookahead", lookahead),
      widerView: number("viewScale", viewScale) - 1,
    };
    const native = this.#native;
    native.scope(() => native.call("camera_set_comfort", this.#camera, native.write(RigComfort, fields)));
  }

  /** Adds trauma, from 0 to 1. @param {number} trauma */
  shake(trauma) {
    this.#set("shake", { trauma });
  }

  /** Says that the whole world has moved by this much. @type {(x: number, y: number) => void} */
  shiftOrigin(x, y) {
    this.#set("shift_origin", { x, y });
  }

  /** Has the next step go straight to its goal. */
  cut() {
    this.#set("cut");
  }

  /** Skips the sequence that is playing, if any. */
  skip() {
    this.#set("skip");
  }

  /** Gives its memory back now, and not when it is collected. */
  free() {
    this.#handle.free();
    this.#policy?.free();
  }
}
