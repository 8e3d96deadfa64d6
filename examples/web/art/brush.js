// The few strokes that all of the art is made of.

/** @typedef {CanvasRenderingContext2D} Context */

export const TURN = 2 * Math.PI;

/** From 0 to 1, and always the same for the same seed. @param {number} seed */
export function chance(seed) {
  const noise = Math.sin(seed * 127.1 + 11.7) * 43758.5453;
  return noise - Math.floor(noise);
}

/** @type {(context: Context, x: number, y: number, radius: number, color: string) => void} */
export function disc(context, x, y, radius, color) {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

/** Soft light, in a colour of six digits. @type {typeof disc} */
export function halo(context, x, y, radius, color) {
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${color}90`);
  light.addColorStop(0.35, `${color}30`);
  light.addColorStop(1, `${color}00`);
  context.fillStyle = light;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** Fills an SVG path. @type {(context: Context, path: string, style: string | CanvasGradient) => void} */
export function shape(context, path, style) {
  context.fillStyle = style;
  context.fill(new Path2D(path));
}

/** Colours spread evenly up the picture. @type {(context: Context, from: number, to: number, colors: string[]) => CanvasGradient} */
export function upwards(context, from, to, colors) {
  const gradient = context.createLinearGradient(0, from, 0, to);
  for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1), color);
  return gradient;
}

/**
 * Draws around another origin.
 * @param {Context} context
 * @param {{ x: number, y: number, size?: number, angle?: number }} place
 * @param {() => void} draw
 */
export function placed(context, { x, y, size = 1, angle = 0 }, draw) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(size, size);
  draw();
  context.restore();
}
