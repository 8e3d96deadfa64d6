// Subjects, ids and data, from JavaScript's forms to C's and back.

import { RigEntry, RigSubject } from "./structs.js";

/** @import { Native } from "./native.js" */

/** @typedef {number | bigint | string} Id A whole number, 0 or more, or a name. */
/** @typedef {Record<string, number | string | boolean | { id: Id }>} Data Values for scripts. */

/**
 * Something worth seeing. Other properties are ignored, so a game can pass its own objects.
 * @typedef {object} Subject
 * @property {Id} id It must stay the same from frame to frame.
 * @property {number} x Its centre, in world units.
 * @property {number} y
 * @property {number} [width] All of it is kept on screen.
 * @property {number} [height]
 * @property {string} [tags] Separated by spaces.
 * @property {{ x: number, y: number }} [velocity] Units a second. With none, the camera measures it.
 * @property {number} [padding] Room around it, on top of the shot's.
 * @property {number} [weight] Its pull on a mean, 1 by default. The lightest are given up first.
 * @property {number} [progress] How far along the course it is. The highest leads.
 * @property {number} [linger] Seconds for which its place stays framed once it is gone.
 * @property {boolean} [teleported] Set on the one frame when it arrives without travelling.
 * @property {Data} [data]
 */

const OPTIONAL_NUMBERS = /** @type {const} */ (["width", "height", "padding", "progress", "linger"]);

/** A game may name every bullet, so names that have not been used for this many others are forgotten. */
const MOST_NAMES = 100_000;

/** @type {(what: string, value: unknown) => number} */
export function number(what, value) {
  if (typeof value === "number") return value;
  throw new TypeError(`${what}: expected a number, got ${typeof value}`);
}

/** One for each camera, since it remembers which name an id stands for. */
export class Values {
  #native;
  /** @type {Map<bigint, string>[]} */
  #names = [new Map(), new Map()];

  /** @param {Native} native */
  constructor(native) {
    this.#native = native;
  }

  /** @type {(what: string, id: Id) => bigint} */
  #idIn(what, id) {
    if (typeof id === "string") {
      const named = this.#native.get("u64", "id_named", this.#native.text(what, id));
      if (this.#names[0].size >= MOST_NAMES) this.#names = [new Map(), this.#names[0]];
      this.#names[0].set(named, id);
      return named;
    }
    const isWhole = typeof id === "bigint" || Number.isSafeInteger(id);
    if (isWhole && id >= 0 && id < 2n ** 64n) return BigInt(id);
    throw new TypeError(`${what}: expected a name or a whole number, 0 or more, got ${id}`);
  }

  /** @type {(id: bigint) => Id} */
  idOut(id) {
    const name = this.#names[0].get(id) ?? this.#names[1].get(id);
    return name ?? (id <= Number.MAX_SAFE_INTEGER ? Number(id) : id);
  }

  /**
   * Lends `use` a RigData that has these values.
   * @template T
   * @param {string} what
   * @param {Data | undefined} data
   * @param {(handle: number) => T} use
   */
  withData(what, data, use) {
    if (data === undefined) return use(0);
    if (typeof data !== "object" || !data) throw new TypeError(`${what}: expected an object, got ${data}`);
    const native = this.#native;
    const handle = native.get("u32", "data_new");
    try {
      for (const [key, value] of Object.entries(data)) {
        const [path, name] = [`${what}.${key}`, native.text(what, key)];
        if (typeof value === "number") native.call("data_set_number", handle, name, value);
        else if (typeof value === "boolean") native.call("data_set_flag", handle, name, value);
        else if (typeof value === "string")
          native.call("data_set_text", handle, name, native.text(path, value));
        else if (value?.id !== undefined)
          native.call("data_set_id", handle, name, this.#idIn(path, value.id));
        else throw new TypeError(`${path}: expected a number, a string, a boolean or { id }`);
      }
      return use(handle);
    } finally {
      native.call("data_free", handle);
    }
  }

  /** @type {(handle: number) => Data} */
  dataOut(handle) {
    const native = this.#native;
    const at = native.blank(RigEntry);
    const entries = Array.from({ length: native.get("u32", "data_count", handle) }, (_, index) => {
      native.call("data_entry", handle, index, at);
      const { name, kind, number, text, flag, id } = native.read(RigEntry, at);
      return [name, [undefined, number, text, flag, { id: this.idOut(id) }][kind]];
    });
    return Object.fromEntries(entries);
  }

  /**
   * Adds all of the subjects to a camera's next step or, if one is wrong, none.
   * @param {number} camera
   * @param {Iterable<Subject>} subjects
   */
  addSubjects(camera, subjects) {
    const all = Array.from(subjects, (subject, index) => {
      const [what, { data }] = [`subjects[${index}]`, subject];
      this.withData(`${what}.data`, data, () => {});
      return { what, data, fields: this.#fields(what, subject) };
    });
    for (const { what, data, fields } of all) {
      this.withData(what, data, (handle) => {
        const subject = this.#native.write(RigSubject, { ...fields, data: handle });
        this.#native.call("camera_add_subject", camera, subject);
      });
    }
  }

  /** @type {(what: string, subject: Subject) => object} */
  #fields(what, subject) {
    const { id, x, y, velocity, weight, tags, teleported } = subject;
    const optional = OPTIONAL_NUMBERS.map((key) => [key, number(`${what}.${key}`, subject[key] ?? 0)]);
    return {
      id: this.#idIn(`${what}.id`, id),
      name: typeof id === "string" ? this.#native.text(what, id) : 0,
      tags: tags === undefined ? 0 : this.#native.text(`${what}.tags`, tags),
      x: number(`${what}.x`, x),
      y: number(`${what}.y`, y),
      hasVelocity: velocity !== undefined,
      velocityX: velocity === undefined ? 0 : number(`${what}.velocity.x`, velocity.x),
      velocityY: velocity === undefined ? 0 : number(`${what}.velocity.y`, velocity.y),
      hasWeight: weight !== undefined,
      weight: number(`${what}.weight`, weight ?? 0),
      teleported,
      ...Object.fromEntries(optional),
    };
  }
}
