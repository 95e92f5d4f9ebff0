// Actions and spaces in the reader's language.

import { leaves } from "../board/geometry.js";
import { listOf, t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";

/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {import("../api/types.js").LogEntry} LogEntry */

/** @param {{actions: string[]} | undefined} entry */
export const endsTurn = (entry) => /^(end|place)/.test(entry?.actions.at(-1) ?? "");

/** "+2", "−1" or "±0". */
export const signed = (/** @type {number} */ number) =>
  `${number > 0 ? "+" : number < 0 ? "−" : "±"}${Math.abs(number)}`;

/** What was done, without who did it: "buys a seed", "plants c3 from b2". */
export function deeds(/** @type {LogEntry} */ { actions, tokens = [] }) {
  const won = [...tokens];
  return actions.map((action) => {
    const { verb, piece, space, from } = parse(action);
    const points = verb === "collect" ? won.shift() : undefined;
    if (points) return t("log.score", { space, points });
    return t(`log.${verb}`, { space, from, piece: piece && t(`piece.a.${piece}`) });
  });
}

/**
 * The light that is kept, how much of that is from a handicap, and what is lost to the limit.
 * @typedef {{count: number, extra: number, spill: number}} Gain
 */

/** @type {(income: number, extra: number, spill: number) => Gain} extra light is the first to spill */
export const gainOf = (income, extra, spill) => ({
  count: income + extra - spill,
  extra: Math.max(0, extra - spill),
  spill,
});

/** What each seat got from the photosynthesis after an act. */
export const gainsOf = (/** @type {LogEntry} */ { light = [], extra = [], spilled = [] }) =>
  light.map((income, seat) => gainOf(income, extra[seat] ?? 0, spilled[seat] ?? 0));

/** @type {(total: string, gain: Gain) => string} */
export function withParts(total, { extra, spill }) {
  const text = extra ? t("game.extra", { text: total, extra }) : total;
  return spill ? t("game.spills", { text, spill }) : text;
}

/** @type {(frame: Frame, entry: LogEntry) => string} */
export function earnings({ seats }, entry) {
  const shares = gainsOf(entry).map((gain, seat) =>
    withParts(`${seats[seat].name} ${gain.count}`, gain),
  );
  return t("log.light", { list: listOf(shares) });
}

/** @type {(frame: Frame, entry: LogEntry) => string} */
export function sentence(frame, entry) {
  const said = `${frame.seats[entry.seat].name} ${listOf(deeds(entry))}.`;
  return [entry.timeout && t("log.timeout"), said, entry.light && earnings(frame, entry)]
    .filter(Boolean)
    .join(" ");
}

/** @type {(frame: Frame, space: string) => string} */
export function occupantText({ game, seats, me }, space) {
  const occupant = game.board[space];
  if (!occupant) return t("space.empty");
  return t(occupant.seat === me ? "space.own" : "space.piece", {
    name: seats[occupant.seat].name,
    piece: t(`piece.${occupant.piece}`),
  });
}

/**
 * A space's leaves and shade.
 * @param {Frame} frame
 * @param {string} space
 * @param {import("./types.js").Position["suns"][0]} sun
 */
export function groundText({ game }, space, { shadows, shaded }) {
  const covered = Object.values(shadows).some((spaces) => spaces.includes(space));
  const dark = game.board[space] ? shaded.includes(space) : covered;
  const light = dark ? "space.shaded" : covered ? "space.above" : "space.lit";
  const used = game.used.includes(space) ? [t("space.used")] : [];
  return [t("space.leaves", { count: leaves(space) }), t(light), ...used].join(", ");
}
