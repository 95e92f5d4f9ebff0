/** A few ways to set a table up, in one tap. Each has its name in the message `preset.<id>`. */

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
/** @type {Preset["options"]} */
const GENTLE = { rules: { ...BASIC, revolutions: 2 }, pace: UNTIMED, hints: true };

/** The first is what a new table has. @type {Preset[]} */
export const PRESETS = [
  { id: "classic", options: { rules: BASIC, pace: UNTIMED } },
  { id: "beginner", options: { ...GENTLE, even_out: true } },
  { id: "quick", options: { rules: BASIC, pace: { kind: "live", bank: 300, increment: 10 } } },
  // The server sets the length and the clock, and again as people come and go.
  { id: "minutes", options: { rules: { shade_blocks: false }, minutes: 45 } },
  { id: "advanced", options: { rules: { revolutions: 4, shade_blocks: true }, pace: UNTIMED } },
  { id: "slow", options: { rules: BASIC, pace: { kind: "slow", days: 1 } } },
];

/** @type {(whole: any, part: any) => boolean} */
const has = (whole, part) =>
  part instanceof Object
    ? Object.keys(part).every((key) => has(whole[key], part[key]))
    : whole === part;

/**
 * The change to make to a table that has these options.
 * @type {(preset: Preset, options: Options) => Partial<Options>}
 */
export const changeFor = (preset, options) => ({
  // The beginner's hints go with them. Even it out has its switch in plain sight, and stays.
  ...(has(options, GENTLE) && { hints: false }),
  minutes: null,
  ...preset.options,
  rules: { ...options.rules, ...preset.options.rules },
});

/** The preset that these options amount to, if any. @param {Options} options */
export const presetOf = (options) =>
  PRESETS.find((preset) => has(options, { minutes: null, ...preset.options }));
