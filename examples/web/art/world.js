import { ISLANDS, LIGHTHOUSE } from "../level.js";
import { placed } from "./brush.js";
import { drawBird, drawLantern, drawWhale } from "./creatures.js";
import { drawBell, drawGate, drawIsland, drawLighthouse } from "./land.js";
import { drawSky } from "./sky.js";

/** @import { View } from "rig" */
/** @import { Game } from "../game.js" */
/** @import { Point } from "../level.js" */
/** @import { Context } from "./brush.js" */

/** Draws what one view sees, in world units. @type {(context: Context, view: View, game: Game) => void} */
export function drawWorld(context, view, game) {
  const { time, bell, gate } = game;
  /** @type {(place: Point, reach: number) => boolean} */
  const isNear = ({ x, y }, reach) =>
    x > view.min.x - reach && x < view.max.x + reach && y > view.min.y - reach && y < view.max.y + reach;
  /** @type {(place: Point, reach: number, draw: () => void) => void} */
  const put = (place, reach, draw) => {
    if (isNear(place, reach)) placed(context, place, draw);
  };

  drawSky(context, view, time);
  put(game.whale, 16, () => drawWhale(context, time));
  for (const island of ISLANDS.filter((it) => isNear(it, it.width))) drawIsland(context, island, time);
  put(LIGHTHOUSE, 26, () => drawLighthouse(context, time));
  put(bell, 28, () => drawBell(context, time - bell.touched));
  put(gate, 8, () => drawGate(context, time));
  for (const lantern of game.lanterns) {
    const bobbing = { x: lantern.x, y: lantern.y + 0.25 * Math.sin(time * 1.5 + lantern.x) };
    put(bobbing, 4, () => drawLantern(context, game.glow(lantern), time - lantern.touched));
  }
  for (const bird of game.birds) drawBird(context, bird, time);
}
