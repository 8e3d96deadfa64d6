// The islands, and what stands on them.

import { chance, disc, halo, placed, shape, TURN, upwards } from "./brush.js";

/** @import { Context } from "./brush.js" */

/** @type {(context: Context, island: { x: number, y: number, width: number }, time: number) => void} */
export function drawIsland(context, { x, y, width }, time) {
  const [half, depth, count] = [width / 2, 1.5 + width * 0.42, Math.round(width * 0.9)];
  const underside = Array.from({ length: count + 1 }, (_, index) => {
    const along = (2 * index) / count - 1;
    return [along * half, -0.3 - depth * (1 - Math.abs(along) ** 1.3) * (0.62 + 0.38 * chance(x + index))];
  });
  placed(context, { x, y }, () => {
    for (let tree = 0; tree < width / 3; tree++) {
      const along = (chance(x * 3 + tree) - 0.5) * width * 0.8;
      drawTree(context, along, 0.7 + 0.7 * chance(y + tree), x + tree, time);
    }
    shape(
      context,
      `M${-half} 0 L${underside.join(" ")} L${half} 0`,
      upwards(context, -depth, 0, ["#4a3270", "#1e1840"]),
    );
    for (let index = 1; index < count; index += 2) {
      const [[left], tip] = [underside[index - 1], underside[index]];
      shape(context, `M${left} 0 L${tip} L${tip[0] + 0.3} 0`, "#f59a9a16");
    }
    context.strokeStyle = "#2f7480";
    context.lineWidth = 0.08;
    for (let vine = 0; vine < width / 1.5; vine++) {
      const [along, drop] = [(chance(vine - x) - 0.5) * width * 0.9, 1 + 2.6 * chance(vine + y)];
      const sway = 0.2 * Math.sin(time + vine);
      context.stroke(new Path2D(`M${along} 0 q0 ${-drop / 2} ${sway} ${-drop}`));
      disc(context, along + sway, -drop, 0.09, "#ffd9a0");
    }
    context.fillStyle = upwards(context, -0.5, 0.3, ["#245468", "#58b5a4"]);
    context.beginPath();
    context.roundRect(-half - 0.3, -0.5, width + 0.6, 0.75, 0.4);
    context.fill();
  });
}

/** @type {(context: Context, x: number, size: number, seed: number, time: number) => void} */
function drawTree(context, x, size, seed, time) {
  placed(context, { x, y: 0, size, angle: 0.025 * Math.sin(time * 1.2 + seed) }, () => {
    shape(context, "M-.14 0 L-.06 2 H.06 L.14 0", "#1e1840");
    if (chance(seed) < 0.6) {
      const pine = "M-.9 .6 L-.35 1.5 H-.65 L-.22 2.3 H-.42 L0 3.4 L.42 2.3 H.22 L.65 1.5 H.35 L.9 .6";
      return shape(context, pine, upwards(context, 0.5, 3.4, ["#1d2a52", "#33687c"]));
    }
    disc(context, -0.55, 1.75, 0.62, "#b9528a");
    disc(context, 0.55, 1.8, 0.66, "#cf6493");
    disc(context, 0, 2.3, 0.78, "#f08aa6");
    disc(context, -0.2, 2.55, 0.36, "#ffb3bd");
  });
}

/** @type {(context: Context, time: number) => void} */
export function drawLighthouse(context, time) {
  const reach = 26 * Math.sin(time * 0.7);
  const beam = context.createLinearGradient(0, 0, reach, 0);
  beam.addColorStop(0, "#fff0cf99");
  beam.addColorStop(1, "#fff0cf00");
  shape(context, `M0 8.7 L${reach} 11.2 V6.2`, beam);
  shape(context, "M-1.5 -.2 L-.9 7.6 H.9 L1.5 -.2", upwards(context, 0, 8, ["#bfa3c9", "#fbe6dc"]));
  shape(context, "M-1.35 1.8 L-1.25 3.1 H1.25 L1.35 1.8 M-1.12 4.7 L-1.02 6 H1.02 L1.12 4.7", "#d4587d");
  shape(context, "M.45 -.2 L.3 7.6 H.9 L1.5 -.2", "#1e184038");
  shape(context, "M-.7 8 v1.4 h1.4 V8", "#fff0cf");
  shape(
    context,
    "M-1.4 8 h2.8 l-.4 -.5 h-2 M-1.1 9.4 L0 10.6 L1.1 9.4 M-.4 -.2 v1 q.4 .6 .8 0 v-1",
    "#1e1840",
  );
  halo(context, 0, 8.7, 5, "#ffe2a8");
}

/** @type {(context: Context, since: number) => void} */
export function drawBell(context, since) {
  shape(context, "M-1.6 -3.2 h.25 V1.1 h2.7 V-3.2 h.25 V1.1 h.4 l.3 .45 h-4.6 l.3 -.45 h.4", "#1e1840");
  const angle = since < 6 ? 0.7 * Math.sin(since * 7) * Math.exp(-since) : 0;
  halo(context, 0, 0.2, 2.6, "#ffc46b");
  placed(context, { x: 0, y: 1.1, angle }, () => {
    disc(context, 0, -1.6, 0.18, "#b8743f");
    shape(context, "M-.8 -1.55 Q-.5 -1.2 -.5 -.7 C-.5 .1 .5 .1 .5 -.7 Q.5 -1.2 .8 -1.55", "#ffc46b");
  });
  if (since > 2) return;
  context.strokeStyle = `rgb(255 226 168 / ${1 - since / 2})`;
  context.lineWidth = 0.14;
  for (const speed of [6, 10, 14]) {
    context.beginPath();
    context.arc(0, 0, since * speed, 0, TURN);
    context.stroke();
  }
}

/** @type {(context: Context, time: number) => void} */
export function drawGate(context, time) {
  halo(context, 0, 0, 8, "#7ff0dd");
  disc(context, 0, 0, 3, "#c9fff455");
  for (let stone = 0; stone < 12; stone++) {
    placed(context, { x: 0, y: 0, angle: (stone * TURN) / 12 }, () => {
      shape(context, "M2.9 -.72 L3.8 -.95 V.95 L2.9 .72", "#1e1840");
      disc(context, 3.35, 0, 0.13 + 0.05 * Math.sin(time * 3 + stone), "#7ff0dd");
    });
  }
  for (let mote = 0; mote < 24; mote++) {
    const out = 1 - ((time * 0.3 + chance(mote)) % 1);
    const angle = mote + out * 4;
    disc(context, 2.8 * out * Math.cos(angle), 2.8 * out * Math.sin(angle), 0.09, "#effffb");
  }
}
