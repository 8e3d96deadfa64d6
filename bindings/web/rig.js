// Rig, a camera for 2D games, as an ES module. docs/web.md has an example.

import * as cameras from "./rig/camera.js";
import { Native } from "./rig/native.js";

export { drawPanes, drawShapes } from "./rig/canvas.js";
export { RigError } from "./rig/native.js";
export { toScreen, toWorld } from "./rig/view.js";

/**
 * @typedef {import("./rig/camera.js").Camera} Camera
 * @typedef {import("./rig/camera.js").Snapshot} Snapshot
 * @typedef {import("./rig/frame.js").Frame} Frame
 * @typedef {import("./rig/frame.js").RigEvent} RigEvent
 * @typedef {import("./rig/policy.js").PolicyOptions} PolicyOptions
 * @typedef {import("./rig/values.js").Subject} Subject
 * @typedef {import("./rig/view.js").View} View
 */

/**
 * Fetches and starts the WebAssembly module. One serves any number of cameras.
 * @param {string | URL | BufferSource} wasm Its address or its bytes. By default it is beside this file.
 */
export async function loadRig(wasm = new URL("rig.wasm", import.meta.url)) {
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await download(wasm) : wasm;
  const native = await Native.start(bytes);
  return {
    /**
     * Makes a camera. A mistake in the policy throws a `RigError`.
     * @param {string} [policy] Lua. With none, the camera fits everyone and keeps them on screen.
     * @param {PolicyOptions} [options]
     * @returns {Camera}
     */
    camera: (policy, options) => new cameras.Camera(native, policy, options),
  };
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${address}: status ${response.status}`);
  return response.arrayBuffer();
}
