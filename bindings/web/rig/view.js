/** @typedef {{ x: number, y: number }} Point */

/**
 * What is on screen, or in one pane of it.
 * @typedef {object} View
 * @property {number} x The point of the world in the middle.
 * @property {number} y
 * @property {number} width How much of the world is seen.
 * @property {number} height
 * @property {number} rotation Radians, from the world's +x towards its +y.
 * @property {boolean} yDown Greater y is lower on the screen.
 * @property {Point} screen The size in pixels of what it fills.
 * @property {Point} remainder What snapping to pixels took off the centre.
 * @property {Point} min With `max`, an upright rectangle of the world that holds it. Use it to cull.
 * @property {Point} max
 * @property {number[]} matrix From the world to clip space, for WebGL.
 * @property {[number, number, number, number, number, number]} transform For `setTransform`.
 */

/**
 * The pixel at which a view draws a point of the world.
 * @type {(view: View, point: Point) => Point}
 */
export function toScreen({ transform: [a, b, c, d, e, f] }, { x, y }) {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/**
 * The point of the world that a view has under a pixel.
 * @type {(view: View, pixel: Point) => Point}
 */
export function toWorld({ transform: [a, b, c, d, e, f] }, pixel) {
  const [x, y, determinant] = [pixel.x - e, pixel.y - f, a * d - b * c];
  return { x: (d * x - c * y) / determinant, y: (a * y - b * x) / determinant };
}
