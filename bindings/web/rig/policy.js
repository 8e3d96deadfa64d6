import { number } from "./values.js";

/** @import { Native } from "./native.js" */

/**
 * @typedef {object} PolicyOptions
 * @property {string} [name] The policy's path, which errors give. It is "camera.lua" by default.
 * @property {Record<string, string | Uint8Array>} [files] Its modules and levels, by path.
 * @property {Record<string, number | string>} [tunables] Values in place of their defaults.
 */

/**
 * Gives a new RigPolicy.
 * @param {Native} native
 * @param {string} text
 * @param {PolicyOptions} options
 * @returns {number}
 */
export function loadPolicy(native, text, { name = "camera.lua", files = {}, tunables = {} }) {
  if (typeof text !== "string") throw new TypeError(`policy: expected a string, got ${typeof text}`);
  const loader = native.get("u32", "loader_new");
  try {
    for (const [path, contents] of Object.entries({ ...files, [name]: text })) {
      const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
      if (!(bytes instanceof Uint8Array)) throw new TypeError(`${path}: expected a string or a Uint8Array`);
      native.call("loader_embed", loader, native.text("files", path), native.bytes(bytes), bytes.length);
    }
    for (const [key, value] of Object.entries(tunables)) {
      const [what, tunable] = [`tunables.${key}`, native.text("tunables", key)];
      if (typeof value === "string")
        native.call("loader_set_text", loader, tunable, native.text(what, value));
      else native.call("loader_set_number", loader, tunable, number(what, value));
    }
    return native.get("u32", "policy_load", loader, native.text("name", name));
  } finally {
    native.call("loader_free", loader);
  }
}
