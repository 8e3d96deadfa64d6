// The dusk behind the islands, in layers that move and zoom less the further away they are.

import { chance, disc, halo, placed, TURN, upwards } from "./brush.js";

/** @import { View } from "rig" */
/** @import { Context } from "./brush.js" */

/** The view in which every layer is at its own scale, around the origin. */
const HOME = { y: 28, height: 26 };

const RIDGES = [
  { nearness: 0.1, base: -3.6, rise: 3.4, colors: ["#f29a86", "#9a5590"] },
  { nearness: 0.18, base: -6, rise: 3.2, colors: ["#d9788a", "#6b3f86"] },
];
const CLOUDS = [
  { nearness: 0.28, base: -9.5, colors: ["#7b4489", "#ee9c98"] },
  { nearness: 0.42, base: -13, colors: ["#4b3074", "#bf6f96"] },
  { nearness: 0.62, base: -18.5, colors: ["#2a2054", "#7d4c8e"] },
];

/**
 * Gives `draw` the layer's own left and right ends, and a y that is below the view.
 * @type {(context: Context, view: View, nearness: number, draw: (left: number, right: number, floor: number) => void) => void}
 */
function layer(context, view, nearness, draw) {
  const size = (view.height / HOME.height) ** (1 - nearness);
  const [x, y] = [view.x - view.x * nearness * size, view.y - (view.y - HOME.y) * nearness * size];
  // However far a policy zooms out, a frame has only so much to draw.
  const [left, right] = [view.min.x, view.max.x].map((end) =>
    Math.min(Math.max((end - x) / size, -400), 400),
  );
  placed(context, { x, y, size }, () => draw(left, right, (view.min.y - y) / size - 1));
}

/** @type {(context: Context, view: View, time: number) => void} */
export function drawSky(context, view, time) {
  layer(context, view, 0.07, (left, right, floor) => {
    context.fillStyle = upwards(context, -6, 16, ["#ffc98c", "#e9808a", "#8a4b93", "#3f2f78", "#1b1a4a"]);
    context.fillRect(left - 1, floor, right - left + 2, 1000);
    for (let star = Math.floor(left * 4); star < right * 4; star++) {
      const y = 2 + 20 * chance(star);
      context.globalAlpha = Math.min((y - 2) / 9, 1) * (0.65 + 0.35 * Math.sin(time * 2 + star));
      disc(context, star / 4, y, 0.025 + 0.05 * chance(star + 0.5) ** 3, "#fff");
    }
    context.globalAlpha = 1;
    halo(context, -8, -1.6, 13, "#ffd9a0");
    disc(context, -8, -1.6, 2.5, "#fff0cf");
  });
  for (const { nearness, base, rise, colors } of RIDGES) {
    layer(context, view, nearness, (left, right, floor) => {
      context.beginPath();
      context.moveTo(left - 2, Math.min(floor, base));
      for (let x = Math.floor(left) - 1; x < right + 2; x++) {
        const peak = 1 - Math.abs(Math.sin(x * 0.23 + base)) + 0.5 * Math.sin(x * 0.11 - base) ** 2;
        context.lineTo(x, base + rise * (peak * 0.8 + 0.16 * chance(x + base)));
      }
      context.lineTo(right + 2, Math.min(floor, base));
      context.fillStyle = upwards(context, base - 2.5, base + rise, colors);
      context.fill();
    });
  }
  for (const bank of CLOUDS) drawClouds(context, view, time, bank);
}

/** @type {(context: Context, view: View, time: number, bank: typeof CLOUDS[0]) => void} */
function drawClouds(context, view, time, { nearness, base, colors }) {
  layer(context, view, nearness, (left, right, floor) => {
    const [gap, drift] = [1.3 + 2 * nearness, time * nearness * 0.5];
    context.beginPath();
    context.rect(left - 1, Math.min(floor, base), right - left + 2, Math.max(base - floor, 0));
    for (let puff = Math.floor((left - drift) / gap) - 2; puff * gap + drift < right + 2 * gap; puff++) {
      const [x, y] = [puff * gap + drift, base - 0.4 + 0.7 * Math.sin(puff * 0.6)];
      context.moveTo(x, y);
      context.arc(x, y, gap * (0.7 + 0.5 * chance(puff + base)), 0, TURN);
    }
    context.fillStyle = upwards(context, base - 3.5, base + 2.5, colors);
    context.fill();
  });
}
