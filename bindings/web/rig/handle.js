/** @import { Native } from "./native.js" */

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((free) => free());

/** A camera or a policy in the module's memory. One that is not freed goes when it is collected. */
export class Handle {
  #native;
  #kind;
  #address;

  /**
   * @param {Native} native
   * @param {"camera" | "policy"} kind
   * @param {number} address
   */
  constructor(native, kind, address) {
    this.#native = native;
    this.#kind = kind;
    this.#address = address;
    forgotten.register(this, freeing(native, kind, address), this);
  }

  /** @param {Native} native The module that is about to be given it. */
  addressIn(native) {
    if (this.#address === 0) throw new TypeError(`this ${this.#kind} has been freed`);
    if (native !== this.#native) throw new TypeError(`this ${this.#kind} is from another loadRig()`);
    return this.#address;
  }

  free() {
    forgotten.unregister(this);
    this.#native.call(`${this.#kind}_free`, this.#address);
    this.#address = 0;
  }
}

/**
 * It is made out here so that it cannot hold on to the handle.
 * @type {(native: Native, kind: string, address: number) => () => void}
 */
const freeing = (native, kind, address) => () => native.call(`${kind}_free`, address);
