// The structs of rig.h, as they lie in the module's memory. tests/web compares them with the header.

/** @typedef {Record<string, [type: string, count: number, offset: number]>} Fields */
/** @typedef {{ size: number, fields: Fields }} Struct */

/** @type {Record<string, number>} */
export const SIZES = { bool: 1, u8: 1, u32: 4, f32: 4, text: 4, point: 8, u64: 8, f64: 8 };

/**
 * Lays fields out as C does, after the `struct_size` that each struct starts with.
 * @param {string} declaration Such as "f32 x y, f64 transform[6]".
 * @returns {Struct}
 */
function struct(declaration) {
  /** @type {Fields} */
  const fields = {};
  let [end, widest] = [4, 4];
  for (const [type, ...names] of declaration.split(",").map((part) => part.trim().split(/\s+/))) {
    const alignment = type === "point" ? SIZES.f32 : SIZES[type];
    widest = Math.max(widest, alignment);
    for (const [name, count = 1] of names.map((name) => name.split(/[[\]]/))) {
      const offset = Math.ceil(end / alignment) * alignment;
      fields[name] = [type, Number(count), offset];
      end = offset + SIZES[type] * Number(count);
    }
  }
  return { size: Math.ceil(end / widest) * widest, fields };
}

export const RigEntry = struct("u32 kind, f64 number, u64 id, text name text, bool flag");
export const RigView = struct(`bool yDown, f32 x y width height rotation,
  point screen remainder min max, f32 matrix[16], f64 transform[6]`);
export const RigSubject = struct(`bool teleported hasVelocity hasWeight, u64 id,
  f32 x y velocityX velocityY width height padding weight progress linger, text name tags, u32 data`);
export const RigEvent = struct("u32 kind, u64 subject, text kindName name, bool hasSubject");
export const RigFrame = struct(`bool wasCut, f32 bars fade, f64 time,
  u32 paneCount borderCount eventCount, text shot zone sequence, point viewportMin viewportMax screen`);
export const RigPane = struct(`bool hasPlayer, u64 player,
  point viewportMin viewportMax corners[8], u32 cornerCount`);
export const RigComfort = struct("f32 lessShake lessTurning lessSway lessZoom lessLookahead widerView");
export const RigBorder = struct("f32 gap width, point start end");
export const RigPolicyState = struct("u32 errorLine, u64 reloads, text error");
export const RigShape = struct("u8 color[4], u32 points pointCount, text text, f32 size");
