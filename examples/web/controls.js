// The keys, and a finger or the mouse held on the canvas.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};

/**
 * Gives a function that says which way the player steers, or nothing until they first do.
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLInputElement} overlay
 */
export function listen(canvas, overlay) {
  /** @type {Map<string, [number, number]>} */
  const held = new Map();
  let hasPlayed = false;
  /** @type {(what: string, direction: [number, number]) => void} */
  const hold = (what, direction) => {
    held.set(what, direction);
    hasPlayed = true;
  };

  addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLTextAreaElement || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === "KeyO" && !event.repeat) overlay.checked = !overlay.checked;
    if (!(event.code in DIRECTIONS)) return;
    event.preventDefault();
    hold(event.code, DIRECTIONS[event.code]);
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());
  canvas.addEventListener("pointermove", ({ buttons, offsetX, offsetY }) => {
    if (buttons === 1) hold("pointer", [offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - offsetY]);
  });
  for (const end of ["pointerup", "pointerleave"]) canvas.addEventListener(end, () => held.delete("pointer"));

  return () => {
    if (!hasPlayed) return undefined;
    const [x, y] = [0, 1].map((axis) => [...held.values()].reduce((sum, it) => sum + it[axis], 0));
    return { x, y };
  };
}
