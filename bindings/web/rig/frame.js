// What a step gave, copied out as plain objects.

import * as structs from "./structs.js";

/** @import { Native } from "./native.js" */
/** @import { Data, Id, Values } from "./values.js" */
/** @import { Point, View } from "./view.js" */

/**
 * @typedef {object} Frame
 * @property {View} view The view to draw with, unless the screen is split.
 * @property {View} steadyView The same without its shake, to aim with.
 * @property {Pane[]} panes There is always at least one, and they tile the viewport.
 * @property {Point} viewportMin With `viewportMax`, the part of the screen that has the picture. It is
 *   all of it, unless the policy limits the aspect.
 * @property {Point} viewportMax
 * @property {Point} screen The whole screen's size in pixels.
 * @property {{ start: Point, end: Point, width: number, gap: number }[]} borders In pixels.
 * @property {RigEvent[]} events
 * @property {number} bars The share of the viewport's height that each letterbox bar covers.
 * @property {number} fade How far the picture has faded, from 0 to 1.
 * @property {boolean} wasCut
 * @property {number} time The real seconds that have been stepped.
 * @property {string} shot
 * @property {string} [zone]
 * @property {string} [sequence]
 *
 * @typedef {object} Pane
 * @property {View} view
 * @property {View[]} copies Draw the world with each. It is one view, unless the world wraps.
 * @property {Point[]} corners The part of the screen that is its own, in pixels.
 * @property {Id} [player]
 *
 * @typedef {object} RigEvent
 * @property {string} kind Such as "emit", "zone_enter", "lost", "bad_input" or "script_error".
 * @property {string} name
 * @property {Id} [subject]
 * @property {Data} data
 *
 * @typedef {object} Shape A part of the debug overlay. With `text` it is a label, from its top left corner.
 * Otherwise one point is a disc, two are a line, and more are a filled convex polygon.
 * @property {Point[]} points Pixels of the whole screen.
 * @property {number[]} color Red, green, blue and opacity, from 0 to 255.
 * @property {number} size In pixels: a label's height, a disc's radius or a line's width.
 * @property {string} [text]
 */

/** @type {<T>(length: number, item: (index: number) => T) => T[]} */
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

/**
 * Calls a function whose last argument is a struct to fill.
 * @param {Native} native
 * @param {structs.Struct} struct
 * @param {string} name
 * @param {...number} values
 */
export function filled(native, struct, name, ...values) {
  const at = native.blank(struct);
  native.call(name, ...values, at);
  return native.read(struct, at);
}

/** @type {(native: Native, values: Values, camera: number) => Frame} */
export function readFrame(native, values, camera) {
  const frame = filled(native, structs.RigFrame, "camera_frame", camera);
  const { paneCount, borderCount, eventCount, ...rest } = frame;
  const pane = (/** @type {number} */ index) => {
    const at = native.blank(structs.RigPane);
    const view = filled(native, structs.RigView, "camera_pane", camera, index, at);
    const { corners, cornerCount, hasPlayer, player } = native.read(structs.RigPane, at);
    const copy = (/** @type {number} */ nth) =>
      filled(native, structs.RigView, "camera_copy", camera, index, nth);
    return {
      view,
      copies: list(native.get("u32", "camera_copy_count", camera, index), copy),
      corners: corners.slice(0, cornerCount),
      player: hasPlayer ? values.idOut(player) : undefined,
    };
  };
  const event = (/** @type {number} */ index) =>
    values.withData("data", {}, (data) => {
      const at = native.blank(structs.RigEvent);
      native.call("camera_event", camera, index, at, data);
      const { kindName, name, hasSubject, subject } = native.read(structs.RigEvent, at);
      return {
        kind: kindName,
        name,
        subject: hasSubject ? values.idOut(subject) : undefined,
        data: values.dataOut(data),
      };
    });
  return {
    ...rest,
    view: filled(native, structs.RigView, "camera_view", camera),
    steadyView: filled(native, structs.RigView, "camera_steady_view", camera),
    panes: list(paneCount, pane),
    borders: list(borderCount, (index) => filled(native, structs.RigBorder, "camera_border", camera, index)),
    events: list(eventCount, event),
  };
}

/** @type {(native: Native, camera: number, pane: number, scale: number) => Shape[]} */
export function readShapes(native, camera, pane, scale) {
  return list(native.get("u32", "camera_find_shapes", camera, pane, scale), (index) => {
    const found = filled(native, structs.RigShape, "camera_shape", camera, index);
    const { color, size, text, points, pointCount } = found;
    return { color, size, text, points: native.list("point", points, pointCount) };
  });
}
