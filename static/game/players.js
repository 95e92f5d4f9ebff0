// The players' cards and boards.

import { tokenIcon } from "../art/emblems.js";
import { PIECES, treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { sunlight } from "../rules/light.js";
import { icon, pathIcon } from "../ui/icons.js";
import { figure, gain, ICONS, lightAmount, spoken, WIDE } from "./parts.js";
import { withSpill } from "./words.js";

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
export function gainUnder({ game, position }, seat, sun, offer) {
  const { next_sun, suns, max_light } = position;
  const income = (offer ? sunlight(offer.after, sun) : suns[sun]).income[seat];
  const saved = game.players[seat].light - (offer && seat === game.turn ? offer.cost : 0);
  const spill = Math.max(0, (sun === next_sun ? saved : 0) + income - max_light);
  return { count: income - spill, spill };
}

/** A seat's coming light after the chosen action, and how that changes it. */
function incomeOf(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { game, position, choice, ahead } = scene;
  const sun = ahead ? (game.sun + ahead) % 6 : position.next_sun;
  if (sun === null || scene.result) return null;
  const then = gainUnder(scene, seat, sun, choice?.offer);
  const label = withSpill(t(ahead ? "game.income.ahead" : "game.income", then), then);
  return { ...then, label, trend: trend(gainUnder(scene, seat, sun).count, then.count) };
}

/** The names of a board's or a tray's rows. Screen readers get them with each figure. */
export const rowNames = (/** @type {string[]} */ ...rows) =>
  h(
    "span",
    { class: "row-names", "aria-hidden": true },
    rows.map((row) => h("span", null, t(`tray.${row}`))),
  );

/** Each size's available pieces and the price slots of its stock; then the tokens won. */
export function playerBoard(
  /** @type {Scene} */ { game, seats, position },
  /** @type {number} */ seat,
) {
  const { available, stock, tokens } = game.players[seat];
  const columns = SIZES.map((piece) => {
    const slots = position.slots[piece];
    const label = t("game.holding", {
      piece: t(`piece.${piece}`),
      available: available[piece],
      stock: stock[piece],
    });
    const prices = slots.map((price, slot) =>
      h("i", { class: slot < slots.length - stock[piece] ? "bought" : "" }, price),
    );
    return figure(
      "holding",
      label,
      h(
        "span",
        { class: "available" },
        treeIcon(seats[seat].species, piece),
        h("b", null, available[piece]),
      ),
      h("span", { class: "slots" }, prices),
    );
  });
  const won = tokens.map((points) => tokenIcon(points));
  return h(
    "span",
    { class: "player-board" },
    rowNames("ready", "stock"),
    columns,
    won.length > 0 && figure("won", t("game.tokens", { list: tokens.join(", ") }), won),
  );
}

/** All that a card shows. */
function cardOf(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const { game, seats, position, result, me } = scene;
  const { light, score } = game.players[seat];
  return {
    ...seats[seat],
    seat,
    light,
    score,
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
      income && figure(`income ${income.trend}`, income.label, gain(income)),
      leads && figure("leads", t("game.leads", { name }), icon("flag")),
    ),
    h(
      "span",
      { class: "player-score" },
      figure("score", t("game.points", { count: score }), pathIcon(ICONS.star), score),
    ),
    h("span", { class: "player-extras", "data-host": true }),
    board,
  );
}

/** @type {(scene: Scene, keep: import("../browser/dom.js").Keep, open: (seat: number) => void) => HTMLElement[]} */
export const playerCards = (scene, keep, open) =>
  scene.seats.map((_, seat) => {
    const card = cardOf(scene, seat);
    return keep(`card-${seat}`, card, () =>
      playerCard(card, card.board && playerBoard(scene, seat), () => open(seat)),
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
