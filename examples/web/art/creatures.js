// What flies: the birds, the lanterns and the whale.

import { chance, disc, halo, placed, shape, upwards } from "./brush.js";

/** @import { Bird } from "../game.js" */
/** @import { Context } from "./brush.js" */

const BIRD =
  "M1.05 .1 L.78 .2 Q.55 .45 .25 .18 L-.6 .08 L-1.35 .3 L-.9 0 L-1.35 -.3 L-.55 -.1 Q.4 -.5 .8 0 Z";

/** @type {(context: Context, bird: Bird, time: number) => void} */
export function drawBird(context, { x, y, velocity, trail, color }, time) {
  context.strokeStyle = color;
  for (let index = 3; index < trail.length; index++) {
    const left = 1 - index / trail.length;
    context.globalAlpha = 0.7 * left;
    context.lineWidth = 0.3 * left;
    context.beginPath();
    for (const point of trail.slice(index - 1, index + 1)) context.lineTo(point.x, point.y);
    context.stroke();
  }
  context.globalAlpha = 1;
  halo(context, x, y, 3.2, color);
  const facing = velocity.x < 0 ? -1 : 1;
  const angle = facing * Math.atan2(velocity.y, Math.abs(velocity.x) + 2);
  const beat = Math.sin(time * 9 + x * 0.1);
  /** @type {(lift: number) => string} */
  const wing = (lift) => `M.35 .05 Q.45 ${lift * 0.7} -.75 ${lift} Q-.3 ${lift * 0.4} -.4 0`;
  placed(context, { x, y, angle, size: 1.15 }, () => {
    context.scale(facing, 1);
    // It must stand out against the sunset too.
    context.strokeStyle = "#2a1b4d";
    context.lineWidth = 0.13;
    context.lineJoin = "round";
    for (const part of [BIRD, wing(0.3 + 1.1 * beat)]) context.stroke(new Path2D(part));
    shape(context, wing(0.5 + beat), "#ffffffa0");
    shape(context, BIRD, color);
    shape(context, wing(0.3 + 1.1 * beat), "#fffaf0");
    disc(context, 0.62, 0.14, 0.05, "#1e1840");
  });
}

/** @type {(context: Context, size: number, since: number) => void} */
export function drawLantern(context, size, since) {
  for (let spark = 0; since < 1 && spark < 14; spark++) {
    const out = (1.5 + 2 * chance(spark)) * (1 - (1 - since) ** 3);
    disc(context, out * Math.cos(spark * 2.4), out * Math.sin(spark * 2.4), 0.16 * (1 - since), "#ffe9b8");
  }
  if (size === 0) return;
  context.scale(size, size);
  halo(context, 0, 0, 2.6, "#ffb05e");
  const paper = upwards(context, -0.6, 0.7, ["#fff6d6", "#ffbd66", "#f07858"]);
  shape(context, "M-.3 -.6 C-.85 .6 -.4 .75 0 .75 C.4 .75 .85 .6 .3 -.6", paper);
  shape(context, "M-.32 -.6 h.64 v-.1 h-.64", "#7a3550");
}

/** @type {(context: Context, time: number) => void} */
export function drawWhale(context, time) {
  const beat = Math.sin(time * 1.1);
  const tail = 1.2 + 0.8 * beat;
  halo(context, -1, 0, 15, "#8f9dff");
  shape(context, `M-3 -2 Q-2.6 -4.6 ${-0.6 - beat * 0.4} -5.4 Q-1.4 -3.6 -1 -2`, "#2c3178");
  const flukes = `Q10.6 ${tail + 2} 12.2 ${tail + 2.3} Q11.7 ${tail + 0.8} 10.9 ${tail} Q12 ${tail - 0.7} 12.6 ${tail - 1.9} Q10.4 ${tail - 1.7} 9.2 ${tail - 0.7}`;
  const body = `M-11 0 C-11 3 -6 3.8 -2 3.2 C2 2.7 6 ${tail - 0.9} 9.2 ${tail + 0.2} ${flukes} C5 ${tail - 3} 1 -3.4 -4 -3.3 C-8 -3.2 -11 -2 -11 0`;
  shape(context, body, upwards(context, -3, 3.5, ["#5b63c4", "#262a6e"]));
  context.save();
  context.clip(new Path2D(body));
  shape(
    context,
    "M-11.2 -.3 Q-8 -1.2 -6 -.8 Q-1 -2.6 5 -1.6 V-4 H-11.2",
    upwards(context, -3.4, -0.3, ["#ffc9b8", "#c9bdf2"]),
  );
  context.strokeStyle = "#5b63c466";
  context.lineWidth = 0.07;
  for (const drop of [0.5, 1, 1.5])
    context.stroke(new Path2D(`M-11 ${-0.4 - drop} Q-6 ${-1.4 - drop} 1 ${-2 - drop * 0.6}`));
  for (let spot = 0; spot < 40; spot++) {
    const radius = 0.04 + 0.07 * chance(spot) * (1.2 + Math.sin(time * 2 + spot));
    disc(context, -9 + 15 * chance(spot + 0.3), 0.5 + 2.6 * chance(spot + 0.6), radius, "#c9fff4");
  }
  context.restore();
  shape(
    context,
    `M-4.6 -1.4 Q-3.6 -5 ${0.6 + beat * 0.6} ${-5.6 + beat * 0.4} Q-2 -3.4 -2.2 -1.5 C-2.4 -.5 -4.6 -.4 -4.6 -1.4`,
    "#454ca8",
  );
  halo(context, -6.6, -0.1, 1.1, "#ffe2a8");
  disc(context, -6.6, -0.1, 0.2, "#fff6d6");
}
