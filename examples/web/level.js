// Where things are, in world units with y up.

/** @typedef {{ x: number, y: number }} Point */

/** @type {(x: number, y: number) => Point} */
const at = (x, y) => ({ x, y });

export const EDGES = { min: at(-77, 0), max: at(77, 59) };
export const START = [at(-64, 23), at(-66, 20)];
export const LIGHTHOUSE = at(30, 23);
export const BELL = at(22.5, 26);
export const GATE = at(68, 21);

/** The middle of each one's top, and its width. */
export const ISLANDS = [
  [-62, 16, 15],
  [-42, 19, 9],
  [-30, 7, 12],
  [-27, 39, 11],
  [-8, 46, 14],
  [-6, 8, 9],
  [-47, 42, 7],
  [-10, 27, 6],
  [10, 13, 8],
  [28, 22.6, 19],
  [50, 15, 8],
  [68, 17, 13],
  [12, 50, 6],
  [73, 35, 7],
].map(([x, y, width]) => ({ x, y, width }));

/** Where each bird flies by itself, leg by leg. They wait for each other at the end of each. */
export const TOUR = [
  [at(-52, 27), at(-54, 23)],
  [at(-40, 25), at(-42, 28)],
  [at(-32, 36), at(-33, 17)],
  [at(-22, 46), at(-22, 11)],
  [at(-9, 53), at(-10, 14)],
  [at(2, 45), at(0, 9)],
  [at(11, 35), at(10, 21)],
  [BELL, at(19, 29)],
  [at(27, 38), at(24, 36)],
  [at(37, 35), at(36, 39)],
  [at(38, 28), at(41, 31)],
  [at(46, 25), at(47, 21)],
  [at(57, 24), at(56, 27)],
  [GATE, at(66, 22)],
];

export const LANTERNS = [0, 1, 2, 3, 4, 5, 6, 11, 12].flatMap((leg) =>
  leg > 1 && leg < 7 ? TOUR[leg] : [TOUR[leg][leg % 2]],
);
