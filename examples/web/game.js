// Two birds gather lanterns. The game knows nothing of the camera: it says what is there, and what happened.

import { BELL, EDGES, GATE, LANTERNS, START, TOUR } from "./level.js";

/** @import { Subject } from "rig" */
/** @import { Point } from "./level.js" */
/** @typedef {Point & { id: string, color: string, velocity: Point, trail: Point[], teleported: boolean }} Bird */

const SPEED = 10;
/** How much of the way to the wanted velocity is left after a second. */
const DRIFT = 0.06;
const [REACH, TRAIL_STEP, TRAIL_LENGTH] = [2.2, 0.25, 30];
/** Seconds before each thing can be touched again. */
const REST = { lantern: 12, bell: 10, gate: 3 };

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Game {
  time = 0;
  #leg = 0;
  /** @type {Bird[]} */
  birds = [
    { id: "gold", color: "#ffc46b" },
    { id: "mint", color: "#7ff0dd" },
  ].map((bird, index) => ({
    ...bird,
    ...START[index],
    velocity: { x: 4, y: 0 },
    trail: [],
    teleported: false,
  }));
  lanterns = LANTERNS.map((place) => ({ ...place, touched: -Infinity }));
  bell = { ...BELL, touched: -Infinity };
  gate = { ...GATE, touched: -Infinity };
  #isTravelling = false;

  get whale() {
    return { x: 52 + 5 * Math.sin(this.time / 7), y: 46 + Math.sin(this.time / 1.7) };
  }

  /** @returns {Subject[]} */
  get subjects() {
    const birds = this.birds.map((bird) => ({ ...bird, width: 2, height: 2, tags: "bird" }));
    return [...birds, { id: "whale", ...this.whale, width: 22, height: 8 }];
  }

  /** How far a lantern has grown back, from 0 to 1. @param {{ touched: number }} lantern */
  glow({ touched }) {
    return Math.min(Math.max(this.time - touched - REST.lantern, 0), 1);
  }

  /** Takes the birds back to the start on the next step. */
  travel() {
    this.#isTravelling = true;
  }

  /**
   * Gives the names of what happened.
   * @param {number} dt
   * @param {Point | undefined} steering The player's, for the gold bird.
   */
  step(dt, steering) {
    this.time += dt;
    const goals = TOUR[this.#leg];
    for (const [index, bird] of this.birds.entries()) {
      const toGoal = { x: goals[index].x - bird.x, y: goals[index].y - bird.y };
      fly(bird, (index === 0 && steering) || toGoal, dt);
      bird.teleported = this.#isTravelling;
      if (bird.teleported) Object.assign(bird, START[index], { trail: [] });
    }
    const isReady = this.birds.every(
      (bird, index) => (index === 0 && steering) || distance(bird, goals[index]) < REACH,
    );
    if (isReady) this.#leg = this.#leg + 1 < TOUR.length ? this.#leg + 1 : this.#afterTheGate();
    if (this.#isTravelling) this.#leg = 0;
    this.#isTravelling = false;

    // The other bird would keep taking the camera, or the player, away.
    const leaders = this.birds.slice(0, 1);
    return [
      ...this.lanterns.flatMap((lantern) => this.#touch("lantern", lantern, this.birds)),
      ...this.#touch("bell", this.bell, leaders),
      ...this.#touch("gate", this.gate, leaders),
    ];
  }

  /** They wait there for a while. If no policy sends them home, they fly. */
  #afterTheGate() {
    return this.time - this.gate.touched < REST.gate / 2 ? this.#leg : 0;
  }

  /** @type {(name: keyof typeof REST, thing: Point & { touched: number }, birds: Bird[]) => string[]} */
  #touch(name, thing, birds) {
    if (this.time - thing.touched < REST[name] || !birds.some((bird) => distance(bird, thing) < REACH))
      return [];
    thing.touched = this.time;
    return [name];
  }
}

/** @type {(bird: Bird, heading: Point, dt: number) => void} */
function fly(bird, heading, dt) {
  const speed = SPEED / Math.max(Math.hypot(heading.x, heading.y), 1);
  for (const axis of /** @type {const} */ (["x", "y"])) {
    bird.velocity[axis] += (heading[axis] * speed - bird.velocity[axis]) * (1 - DRIFT ** dt);
    const free = bird[axis] + bird.velocity[axis] * dt;
    bird[axis] = Math.min(Math.max(free, EDGES.min[axis]), EDGES.max[axis]);
    if (bird[axis] !== free) bird.velocity[axis] = 0;
  }
  if (bird.trail.length === 0 || distance(bird, bird.trail[0]) > TRAIL_STEP) {
    bird.trail = [{ x: bird.x, y: bird.y }, ...bird.trail.slice(0, TRAIL_LENGTH)];
  }
}
