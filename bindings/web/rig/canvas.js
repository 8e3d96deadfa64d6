// Draws frames on a 2D canvas, whose size the camera must have been given.

/** @import { Frame, Shape } from "./frame.js" */
/** @import { Point, View } from "./view.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/**
 * Calls `draw` for each copy of each pane, with the context clipped to it and in world units. Then it draws
 * the borders, the bars and the fade, and black outside the viewport. The context is left as it was.
 * @param {Context} context
 * @param {Frame} frame
 * @param {(view: View, pane: number) => void} draw
 * @param {{ color?: string, borderColor?: string }} [style] `color` is the bars' and the fade's.
 */
export function drawPanes(context, frame, draw, { color = "black", borderColor = color } = {}) {
  frame.panes.forEach(({ copies, corners }, index) => {
    inPixels(context, () => {
      // Two clipped edges would leave a hairline, so each pane reaches under those drawn after it.
      outline(context, corners);
      for (const later of frame.panes.slice(index + 1)) addOutline(context, later.corners);
      context.clip();
      for (const view of copies) {
        context.setTransform(...view.transform);
        draw(view, index);
      }
    });
  });
  inPixels(context, () => {
    const { viewportMin: min, viewportMax: max, screen } = frame;
    const [width, height] = [max.x - min.x, max.y - min.y];
    context.strokeStyle = borderColor;
    context.lineCap = "square";
    for (const border of frame.borders.filter((border) => border.width > 0)) {
      context.lineWidth = border.width;
      outline(context, [border.start, border.end]);
      context.stroke();
    }
    context.fillStyle = "black";
    context.fillRect(0, 0, screen.x, min.y);
    context.fillRect(0, max.y, screen.x, screen.y - max.y);
    context.fillRect(0, 0, min.x, screen.y);
    context.fillRect(max.x, 0, screen.x - max.x, screen.y);
    context.fillStyle = color;
    context.fillRect(min.x, min.y, width, height * frame.bars);
    context.fillRect(min.x, max.y, width, -height * frame.bars);
    context.globalAlpha = frame.fade;
    context.fillRect(min.x, min.y, width, height);
  });
}

/**
 * Draws what `Camera.shapes` gave. Call it after `drawPanes`.
 * @param {Context} context
 * @param {Shape[]} shapes
 */
export function drawShapes(context, shapes) {
  inPixels(context, () => {
    context.textBaseline = "middle";
    for (const { points, color, size, text } of shapes) {
      const [{ x, y }] = points;
      const [red, green, blue, opacity] = color;
      context.strokeStyle = context.fillStyle = `rgb(${red} ${green} ${blue} / ${opacity / 255})`;
      context.beginPath();
      if (typeof text === "string") {
        // A monospace letter is 0.6 of the font's size wide, and its cell is half of `size`.
        context.font = `${size / 1.2}px monospace`;
        context.fillText(text, x, y + size / 2);
      } else if (points.length === 2) {
        context.lineWidth = size;
        for (const end of points) context.lineTo(end.x, end.y);
        context.stroke();
      } else {
        if (points.length === 1) context.arc(x, y, size, 0, 2 * Math.PI);
        else addOutline(context, points);
        context.fill();
      }
    }
  });
}

/** @type {(context: Context, draw: () => void) => void} */
function inPixels(context, draw) {
  context.save();
  try {
    context.resetTransform();
    draw();
  } finally {
    context.restore();
  }
}

/** @type {(context: Context, corners: Point[]) => void} */
function outline(context, corners) {
  context.beginPath();
  addOutline(context, corners);
}

/** @type {(context: Context, corners: Point[]) => void} */
function addOutline(context, corners) {
  for (const [index, { x, y }] of corners.entries()) context[index === 0 ? "moveTo" : "lineTo"](x, y);
  context.closePath();
}
