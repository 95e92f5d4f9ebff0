// What the forest shows for a scene.

import { PIECES } from "../art/trees.js";
import { t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { stackFor } from "../rules/play.js";
import { groundText, occupantText } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {import("../board/forest.js").Picture} Picture */

/** @param {Scene} scene */
export const shownSun = ({ game, ahead }) => (game.sun + ahead) % 6;

/**
 * The piece that an action would put in the forest.
 * @type {(frame: Frame, action: string) => import("../board/forest.js").Ghost[]}
 */
function ghostOf({ game, seats }, action) {
  const { verb, space, from } = parse(action);
  const grown = PIECES[PIECES.indexOf(game.board[space]?.piece) + 1];
  const piece = { place: "small", plant: "seed", grow: grown }[verb];
  return piece ? [{ space, from, piece, species: seats[game.turn ?? 0].species }] : [];
}

/**
 * A whole turn drawn on the forest, its spaces numbered in order.
 * @type {(frame: Frame, actions: string[]) => Partial<Picture>}
 */
export function turnOverlay(frame, actions) {
  const spaces = actions.map((action) => parse(action).space).filter(Boolean);
  return {
    ghosts: actions.flatMap((action) => ghostOf(frame, action)),
    badges: Object.fromEntries(spaces.map((space, index) => [space, String(index + 1)])),
    marks: { target: spaces, named: spaces },
  };
}

/** The spaces on which others acted since this person's last turn; for a watcher, in the last turn. */
function recentSpaces(/** @type {Frame} */ { game, log, me, result }) {
  if (result) return [];
  const since = [];
  let own = true;
  for (const entry of [...log].reverse()) {
    // A player's own turn in progress does not clear the marks.
    own &&= entry.seat === me && me === game.turn && entry.round === game.round;
    if (own) continue;
    if (me === null ? entry.seat !== log.at(-1)?.seat : entry.seat === me) break;
    since.push(...entry.actions.map((action) => parse(action).space));
  }
  return since;
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Overlay} [overlay]
 * @returns {Picture}
 */
export function pictureOf(scene, overlay) {
  const { game, position, choice, seats } = scene;
  const sun = shownSun(scene);
  const offer = choice?.offer;
  // A wrong first tap must not take away the marks of where a tree can go.
  const guided = game.phase === "setup" ? offer && choice : choice;
  const open =
    guided || (overlay && !overlay.beside)
      ? []
      : position.offers.map(({ action }) => parse(action));
  const before = position.next_sun === null ? [] : position.suns[position.next_sun].shaded;
  const after = offer && position.next_sun !== null ? offer.shaded : before;
  const gone = offer?.action.startsWith("collect") ? choice?.space : "";
  const recent = recentSpaces(scene);
  const unsent = scene.unsent?.map((action) => parse(action).space) ?? [];
  const marks = {
    selected: [choice?.space ?? ""],
    ready: open.map(({ verb, space, from }) => (verb === "place" ? "" : from || space)),
    target:
      guided?.targets ?? open.filter(({ verb }) => verb === "place").map(({ space }) => space),
    parent: choice?.parents ?? [],
    used: game.used.filter((space) => !unsent.includes(space)),
    unsent,
    recent: choice ? [] : recent,
    darkens: after.filter((space) => !before.includes(space) || (offer && space === choice?.space)),
    brightens: before.filter((space) => !after.includes(space) && space !== gone),
  };
  return {
    board: game.board,
    species: seats.map((seat) => seat.species),
    sun,
    nextSun: scene.result ? null : position.next_sun,
    shaded: position.suns[sun].shaded,
    tokens: [1, 2, 3, 4].map((leaves) => game.stacks[stackFor(game, leaves)]?.[0] ?? null),
    ghosts:
      offer && ghostOf(scene, offer.action).map((ghost) => ({ ...ghost, sun: position.next_sun })),
    ...overlay,
    marks: { ...marks, ...overlay?.marks },
    describe: (space) =>
      [
        `${space}: ${occupantText(scene, space)}`,
        groundText(scene, space, position.suns[sun]),
        ...(unsent.includes(space) ? [t("space.unsent")] : []),
        ...(recent.includes(space) ? [t("space.recent")] : []),
        ...(marks.target.includes(space) ? [t("space.target")] : []),
      ].join(", "),
  };
}
