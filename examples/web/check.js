// What must hold in a run with `?frames=N`.

import { toScreen } from "rig";

/** @import { Frame } from "rig" */
/** @import { Point } from "./level.js" */

/** The frames of the policy's longest blend, over which the camera may come back from a sequence. */
const HAND_BACK = 1.2 * 60;

export class Check {
  /** @type {Point | undefined} */
  #centre;
  #travelled = 0;
  #awayFor = 0;

  /** @type {(frame: Frame, kept: Point[]) => void} */
  frame({ events, panes, steadyView, sequence }, kept) {
    for (const { kind, name } of events) {
      // The policy's sequences look away on purpose.
      const isFault = kind === "script_error" || kind === "bad_input" || (kind === "lost" && !sequence);
      if (isFault) throw new Error(`${kind}: ${name}`);
    }
    this.#awayFor = sequence ? HAND_BACK : this.#awayFor - 1;
    const isSeen = (/** @type {Point} */ point) =>
      panes.some(({ view, corners }) => holds(corners, toScreen(view, point)));
    if (this.#awayFor < 0 && !kept.every(isSeen)) throw new Error("a bird is kept, but is off screen");
    const { x, y } = this.#centre ?? steadyView;
    this.#travelled += Math.hypot(steadyView.x - x, steadyView.y - y);
    this.#centre = steadyView;
  }

  finish() {
    if (this.#travelled === 0) throw new Error("the camera never moved");
    return `The camera moved ${this.#travelled.toFixed(1)} units, and showed everyone that it kept.`;
  }
}

/** Whether a clockwise convex polygon holds a pixel. @type {(corners: Point[], pixel: Point) => boolean} */
function holds(corners, { x, y }) {
  return corners.every((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return (to.x - from.x) * (y - from.y) >= (to.y - from.y) * (x - from.x);
  });
}
