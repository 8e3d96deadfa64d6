// Calls the functions of rig.h, and moves values in and out of the module's memory.

import { SIZES } from "./structs.js";
import { wasiImports } from "./wasi.js";

/** @import { Struct } from "./structs.js" */
/** @typedef {ReturnType<JSON["parse"]>} Untyped What C gives, whose type only rig.h knows. */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A mistake in a policy, in a saved camera or in a call. Its message may have several lines. */
export class RigError extends Error {
  name = "RigError";

  /**
   * @param {string} message
   * @param {number} line
   */
  constructor(message, line) {
    super(message);
    /** The line of Lua that is at fault, from 1, if one is. */
    this.line = line || undefined;
  }
}

export class Native {
  /** @type {Record<string, (...values: unknown[]) => number>} */
  #functions;
  #memory;
  #view;
  /** @type {[at: number, size: number][]} */
  #borrowed = [];

  /** @param {BufferSource} bytes */
  static async start(bytes) {
    const module = await WebAssembly.compile(bytes);
    const imports = wasiImports(module, () => native.view);
    /** @type {Native} */
    const native = new Native((await WebAssembly.instantiate(module, imports)).exports);
    return native;
  }

  /** @param {Untyped} exports */
  constructor(exports) {
    this.#functions = exports;
    this.#memory = exports.memory;
    this.#view = new DataView(this.#memory.buffer);
  }

  /** The memory has a new buffer each time that it grows, so do not keep this across a call. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /**
   * Calls `rig_NAME`, and throws if it fails.
   * @param {string} name
   * @param {...(number | bigint | boolean)} values
   */
  call(name, ...values) {
    const functions = this.#functions;
    if (!functions[`rig_${name}`](...values)) return;
    throw new RigError(this.#textAt(functions.rig_error_message()) ?? "", functions.rig_error_line());
  }

  /**
   * Does `work`, and then frees the memory that it borrowed.
   * @template T
   * @param {() => T} work
   */
  scope(work) {
    const before = this.#borrowed.length;
    try {
      return work();
    } finally {
      for (const [at, size] of this.#borrowed.splice(before)) this.#functions.rig_wasm_free(at, size);
    }
  }

  /** Zeroed bytes, until the end of the scope. @param {number} size */
  borrow(size) {
    const at = this.#functions.rig_wasm_allocate(size) >>> 0;
    if (at === 0) throw new RangeError(`Rig has no room for ${size} more bytes`);
    this.#borrowed.push([at, size]);
    return at;
  }

  /** A copy with a zero after it. @param {Uint8Array} bytes */
  bytes(bytes) {
    const at = this.borrow(bytes.length + 1);
    new Uint8Array(this.view.buffer).set(bytes, at);
    return at;
  }

  /**
   * @param {string} what What to call it in an error.
   * @param {unknown} text
   */
  text(what, text) {
    if (typeof text !== "string") throw new TypeError(`${what}: expected a string, got ${typeof text}`);
    if (text.includes("\0")) throw new TypeError(`${what}: a string may not have a zero in it`);
    return this.bytes(encoder.encode(text));
  }

  /**
   * Calls a function whose last argument is where it puts one value of `type`, and gives that.
   * @param {string} type
   * @param {string} name
   * @param {...number} values
   */
  get(type, name, ...values) {
    return this.scope(() => {
      const at = this.borrow(SIZES[type]);
      this.call(name, ...values, at);
      return this.value(type, at);
    });
  }

  /** A struct with only its size set. @param {Struct} struct */
  blank({ size }) {
    const at = this.borrow(size);
    this.view.setUint32(at, size, true);
    return at;
  }

  /**
   * @param {Struct} struct
   * @param {Record<string, Untyped>} values Text is given as its address.
   */
  write(struct, values) {
    const start = this.blank(struct);
    const { view } = this;
    for (const [name, value] of Object.entries(values)) {
      const [type, , offset] = struct.fields[name];
      if (type === "f32") view.setFloat32(start + offset, value, true);
      else if (type === "u64") view.setBigUint64(start + offset, value, true);
      else if (type === "bool") view.setUint8(start + offset, value ? 1 : 0);
      else view.setUint32(start + offset, value, true);
    }
    return start;
  }

  /**
   * @param {Struct} struct
   * @param {number} start
   * @returns {Untyped}
   */
  read({ fields }, start) {
    const values = Object.entries(fields).map(([name, [type, count, offset]]) => [
      name,
      count === 1 ? this.value(type, start + offset) : this.list(type, start + offset, count),
    ]);
    return Object.fromEntries(values);
  }

  /** @type {(type: string, start: number, length: number) => Untyped[]} */
  list(type, start, length) {
    return Array.from({ length }, (_, index) => this.value(type, start + index * SIZES[type]));
  }

  /** @type {(type: string, at: number) => Untyped} */
  value(type, at) {
    const { view } = this;
    if (type === "f32") return view.getFloat32(at, true);
    if (type === "f64") return view.getFloat64(at, true);
    if (type === "point") return { x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true) };
    if (type === "u64") return view.getBigUint64(at, true);
    if (type === "u8") return view.getUint8(at);
    if (type === "bool") return view.getUint8(at) !== 0;
    return type === "text" ? this.#textAt(view.getUint32(at, true)) : view.getUint32(at, true);
  }

  /** @param {number} at */
  #textAt(at) {
    if (at === 0) return undefined;
    const bytes = new Uint8Array(this.view.buffer, at >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
