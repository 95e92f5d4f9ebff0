/** A few ways to set a table up, in one tap. Each has its name in the message `preset.<id>`. */

import { fitInto } from "./game-length.js";

/** @typedef {import("../api/types.js").Options} Options */
/**
 * @typedef {object} Preset  What it does not name stays as it is.
 * @property {string} id
 * @property {Partial<Omit<Options, "rules">> & {rules: Partial<Options["rules"]>}} options
 */

/** @type {Partial<Options["rules"]>} */
const BASIC = { revolutions: 3, shade_blocks: false };
/** @type {Options["pace"]} */
const UNTIMED = { kind: "untimed" };

/** @type {(people: number) => Preset} */
function threeQuarters(people) {
  const { revolutions, pace } = fitInto(45, Math.max(2, people));
  return { id: "minutes", options: { rules: { ...BASIC, revolutions }, pace } };
}

/** The first is what a new table has. @type {(people: number) => Preset[]} */
export const presetsFor = (people) => [
  { id: "classic", options: { rules: BASIC, pace: UNTIMED } },
  {
    id: "beginner",
    options: { rules: { ...BASIC, revolutions: 2 }, pace: UNTIMED, hints: true, even_out: true },
  },
  { id: "quick", options: { rules: BASIC, pace: { kind: "live", bank: 300, increment: 10 } } },
  threeQuarters(people),
  { id: "advanced", options: { rules: { revolutions: 4, shade_blocks: true }, pace: UNTIMED } },
  { id: "slow", options: { rules: BASIC, pace: { kind: "slow", days: 1 } } },
];

/** @type {(whole: any, part: any) => boolean} */
const has = (whole, part) =>
  part instanceof Object
    ? Object.keys(part).every((key) => has(whole[key], part[key]))
    : whole === part;

/** The preset that these options amount to, if any. @type {(options: Options, people: number) => Preset | undefined} */
export const presetOf = (options, people) =>
  presetsFor(people).find((preset) => has(options, preset.options));

/**
 * The change to make to a table that has these options.
 * @type {(preset: Preset, options: Options) => Partial<Options>}
 */
export const changeFor = (preset, options) => ({
  // What came with the beginner goes with them.
  ...(presetOf(options, 2)?.id === "beginner" && { hints: false, even_out: false }),
  ...preset.options,
  rules: { ...options.rules, ...preset.options.rules },
});

/**
 * The change that keeps "45 minutes" true, if that was chosen for another number of people.
 * @type {(options: Options, people: number) => Partial<Options> | false}
 */
export const refitted = (options, people) =>
  !has(options, threeQuarters(people).options) &&
  [2, 3, 4].some((count) => has(options, threeQuarters(count).options)) &&
  changeFor(threeQuarters(people), options);
