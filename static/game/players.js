// The players' cards.

import { tokenIcon } from "../art/emblems.js";
import { times } from "../art/shapes.js";
import { PIECES, treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { extraLight, sunlight } from "../rules/light.js";
import { icon, pathIcon } from "../ui/icons.js";
import { figure, ICONS, lightAmount, spoken, WIDE } from "./parts.js";
import { gainOf, withParts } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */

export const SIZES = /** @type {import("./types.js").Piece[]} */ (PIECES);

/** The seat whose pieces and forecast the surface shows. */
export const seatInFocus = (/** @type {Scene} */ { me, game }) => me ?? game.turn ?? 0;

/** @type {(before: number, after: number) => string} */
export const trend = (before, after) => (after > before ? "rises" : after < before ? "falls" : "");

/**
 * A seat's light under a sun: as things stand, or after an offer. What a seat holds counts against
 * the limit only under the next sun, as it can be spent before the later ones.
 * @type {(scene: Scene, seat: number, sun: number, offer?: import("./types.js").Offer) => import("./words.js").Gain}
 */
export function gainUnder({ game, position, beforeLimit }, seat, sun, offer) {
  const { next_sun, suns, max_light } = position;
  const income = (offer ? sunlight(offer.after, sun) : suns[sun]).income[seat];
  const extra = extraLight(game, game.round + ((sun - game.sun + 6) % 6))[seat];
  const saved = game.players[seat].light - (offer && seat === game.turn ? offer.cost : 0);
  const spill = Math.max(0, (sun === next_sun ? saved : 0) + income + extra - max_light);
  return gainOf(income, extra, beforeLimit ? 0 : spill);
}

/** A seat's coming light after the chosen action, and how that changes it. */
function incomeOf(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { game, position, choice, ahead } = scene;
  const sun = ahead ? (game.sun + ahead) % 6 : position.next_sun;
  if (sun === null || scene.result) return null;
  const then = gainUnder(scene, seat, sun, choice?.offer);
  const label = withParts(t(ahead ? "game.income.ahead" : "game.income", then), then);
  return { ...then, label, trend: trend(gainUnder(scene, seat, sun).count, then.count) };
}

/** @type {(scene: Scene, seat: number, piece: import("./types.js").Piece) => string} */
export function holdingText({ game }, seat, piece) {
  const { available, stock } = game.players[seat];
  const values = { piece: t(`piece.${piece}`), available: available[piece], stock: stock[piece] };
  return t("game.holding", values);
}

/** For a wide card: the pieces that are ready, standing in a row, and the tokens won. */
function nursery(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { available, tokens } = scene.game.players[seat];
  const { species } = scene.seats[seat];
  const ready = SIZES.map((piece) =>
    available[piece]
      ? times(available[piece], () => treeIcon(species, piece))
      : h("span", { class: "none" }, treeIcon(species, piece)),
  );
  const won = tokens.map((points) => tokenIcon(points));
  return h(
    "span",
    { class: "nursery" },
    figure("fan", SIZES.map((piece) => holdingText(scene, seat, piece)).join(". "), ready),
    won.length > 0 && figure("fan won", t("game.tokens", { list: tokens.join(", ") }), won),
  );
}

/** Light scores only at the end, and counting it sooner would have every move lose points. */
const pointsOf = (/** @type {Scene} */ { game, position }, /** @type {number} */ seat) =>
  game.phase === "over" ? game.players[seat].score : position.players[seat].token_points;

/** "Help: hints and free takebacks". @param {string[]} help */
export const helpText = (help) => t("game.help", { list: listOf(help) });

/** A card's last line, if the seat has a handicap or help. @param {ReturnType<typeof cardOf>} card */
const terms = ({ handicap, help = [] }) =>
  Boolean(handicap || help.length) &&
  h(
    "span",
    { class: "player-terms" },
    handicap ? h("span", { class: "extra" }, t("game.handicap", { count: handicap })) : null,
    help.length > 0 && figure("helped", helpText(help), icon("help")),
  );

/** All that a card shows. */
function cardOf(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { game, seats, position, result, me } = scene;
  return {
    ...seats[seat],
    seat,
    handicap: game.handicaps?.[seat],
    light: game.players[seat].light,
    score: pointsOf(scene, seat),
    own: seat === me,
    onTurn: !result && (scene.plan ?? game).turn === seat,
    won: result?.winners.includes(seat),
    leads: !result && position.next_leader === seat,
    income: incomeOf(scene, seat),
    board: WIDE.matches && game.players[seat],
  };
}

/** @type {(card: ReturnType<typeof cardOf>, board: Node | false, open: () => void) => HTMLElement} */
function playerCard(card, board, open) {
  const { name, short, species, seat, light, score, own, onTurn, won, leads, income } = card;
  const states = [(onTurn || won) && "on-turn", own && "own", leads && "leading"];
  return h(
    "button",
    {
      type: "button",
      class: ["player", species, ...states.filter(Boolean)].join(" "),
      "data-seat": seat,
      "aria-haspopup": "dialog",
      onclick: open,
    },
    h(
      "span",
      { class: "player-name" },
      treeIcon(species),
      h("bdi", { class: "truncate", "aria-hidden": true }, short ?? name),
      spoken(
        [name, t(`species.${species}`), own && t("game.you"), onTurn && t("game.on_turn")]
          .filter(Boolean)
          .join(", "),
      ),
    ),
    h(
      "span",
      { class: "player-light" },
      lightAmount(light),
      income &&
        figure(
          `income ${income.trend} ${income.spill ? "spills" : ""}`,
          income.label,
          `+${income.count}`,
        ),
      leads && figure("leads", t("game.leads", { name }), icon("flag")),
    ),
    h(
      "span",
      { class: "player-score" },
      figure("score", t("game.points", { count: score }), pathIcon(ICONS.star), score),
    ),
    h("span", { class: "player-extras", "data-host": true }),
    board,
    terms(card),
  );
}

/** @type {(scene: Scene, keep: import("../browser/dom.js").Keep, open: (seat: number) => void) => HTMLElement[]} */
export const playerCards = (scene, keep, open) =>
  scene.seats.map((_, seat) => {
    const card = cardOf(scene, seat);
    return keep(`card-${seat}`, card, () =>
      playerCard(card, card.board && nursery(scene, seat), () => open(seat)),
    );
  });

/** The top of each stack of scoring tokens. */
export const stackTops = (/** @type {Scene} */ { game }) =>
  Object.entries(game.stacks).map(([leaves, [top = null]]) =>
    figure(
      "",
      t(top ? "game.stack" : "game.stack.empty", { count: Number(leaves), points: top ?? 0 }),
      tokenIcon(top, Number(leaves)),
    ),
  );
