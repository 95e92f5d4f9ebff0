// The card under the forest: whose turn it is, or what the chosen space can do and at what cost.

import { PIECES, treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { listOf, refusalText, t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { pathIcon } from "../ui/icons.js";
import { sunName } from "./dial.js";
import {
  actionButton,
  dropButton,
  gain,
  ICONS,
  lightAmount,
  message,
  spoken,
  warning,
} from "./parts.js";
import { shownSun } from "./picture.js";
import { gainUnder, seatInFocus, trend } from "./players.js";
import { groundText, occupantText, signed } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./choice.js").Choice} Choice */

/** @type {(scene: Scene, seat: number, amount: import("./types.js").Child, className?: string) => HTMLElement} */
const share = ({ seats }, seat, amount, className = "") =>
  h(
    "b",
    { class: `share ${className}`, title: seats[seat].name },
    treeIcon(seats[seat].species),
    spoken(seats[seat].name),
    amount,
    " ",
  );

/** @type {(scene: Scene, spill: number) => HTMLElement | false} */
const spillWarning = ({ position, beforeLimit }, count) =>
  count > 0 && !beforeLimit && warning(t("offer.spill", { count, limit: position.max_light }));

/** What an offer does to the next light of everyone that it touches. */
function forecast(/** @type {Scene} */ scene, /** @type {Offer} */ offer) {
  const { next_sun } = scene.position;
  if (next_sun === null) return null;
  const changes = scene.seats.flatMap((_, seat) => {
    const [now, then] = [undefined, offer].map((on) => gainUnder(scene, seat, next_sun, on).count);
    return then === now ? [] : share(scene, seat, signed(then - now), trend(now, then));
  });
  return changes.length ? [t("offer.next"), " ", changes] : t("offer.same");
}

/** @type {(scene: Scene, offer: Offer) => string} */
function offerTitle({ game }, { action, token }) {
  const { verb, space, from, piece } = parse(action);
  if (verb === "collect")
    return t(token ? "offer.collect" : "offer.collect.nothing", { space, points: token ?? 0 });
  if (verb === "grow")
    return t(`offer.grow.${PIECES[PIECES.indexOf(game.board[space].piece) + 1]}`, { space });
  return t(`offer.${verb}`, { space, from, piece: piece && t(`piece.a.${piece}`) });
}

/** @type {(scene: Scene, piece: string) => string} */
function stockText(scene, piece) {
  const size = /** @type {import("./types.js").Piece} */ (piece);
  const count = scene.game.players[seatInFocus(scene)].stock[size];
  const prices = scene.position.slots[size].slice(-count).map(String);
  return count ? t("offer.stock", { count, prices: listOf(prices) }) : "";
}

/**
 * @param {Scene} scene
 * @param {Choice} choice
 * @param {{confirm: () => void, select: (selection: import("./choice.js").Selection | null) => void, objection?: string}} handlers
 */
export function choicePrompt(scene, choice, { confirm, select, objection }) {
  const { offer, barred, space, piece, parent, parents, targets } = choice;
  const drop = dropButton(() => select(null));
  const planting = targets.length > 0 && t("offer.targets");
  const stock = piece && stockText(scene, piece);
  if (!offer || objection) {
    const title = space
      ? t("labelled", { label: space, text: occupantText(scene, space) })
      : t("offer.buy", { piece: t(`piece.a.${piece}`) });
    const ground = space
      ? groundText(scene, space, scene.position.suns[shownSun(scene)])
      : !scene.canAct && t("game.wait");
    const why = barred ? refusalText(barred) : (objection ?? ground);
    return [message(title, why, planting || stock), drop];
  }
  const { verb } = parse(offer.action);
  const lost = offer.lost && warning(t("offer.lost", { piece: t(`piece.${offer.lost}`) }));
  const spill = spillWarning(scene, offer.spill);
  const next = parents[(parents.indexOf(parent ?? "") + 1) % parents.length];
  return [
    message(
      offerTitle(scene, offer),
      stock || forecast(scene, offer),
      lost || spill ? [lost, " ", spill] : planting,
    ),
    drop,
    parents.length > 1 &&
      actionButton(
        "parent",
        () => select({ space, parent: next }),
        {
          class: "button parent-switch",
          "data-repeat": true,
          "aria-label": t("offer.parent", { from: next }),
          title: t("offer.parent", { from: next }),
        },
        pathIcon(ICONS.swap),
        next,
      ),
    actionButton(
      "confirm",
      confirm,
      { class: "button gold confirm" },
      h("span", null, t(offer.actions.length > 1 ? `act.buy_${verb}` : `act.${verb}`)),
      offer.cost > 0 && lightAmount(offer.cost),
    ),
  ];
}

/** What the dial's sun would give each player. */
export function dialPrompt(/** @type {Scene} */ scene) {
  const sun = shownSun(scene);
  return message(
    t("dial.title", { when: sunName(scene, scene.ahead) }),
    scene.seats.map((_, seat) => share(scene, seat, gain(gainUnder(scene, seat, sun)))),
    t("dial.note"),
  );
}

/** What the player on turn is to do. @param {Scene} scene */
export function instruction({ game, position }) {
  if (game.phase === "setup") return t("game.place.own");
  return t(position.offers.length === 1 ? "game.spent" : "game.advice");
}

/** @param {Scene} scene */
export function turnTitle({ game, seats, me, paused }) {
  if (paused) return t("game.paused");
  return t(me === game.turn ? "game.turn.own" : "game.turn", { name: seats[game.turn ?? 0].name });
}

/** @param {Scene} scene */
export function turnPrompt(scene) {
  const { game, seats, position, canAct, me } = scene;
  if (game.turn === null || scene.result) return message(t("end.over"));
  const [title, own] = [turnTitle(scene), me === game.turn];
  if (game.phase === "setup") return message(title, own ? instruction(scene) : t("game.place"));
  const last = game.rules.last_light ? "game.last.light" : "game.last.note";
  const leader = position.next_leader;
  if (leader === null) return message(title, warning(t(last)));
  if (!canAct)
    return message(
      title,
      t(leader === me ? "game.leads.own" : "game.leads", { name: seats[leader].name }),
    );
  const spills = position.players[game.turn].spill > 0 && position.offers.length > 1;
  return message(title, spills ? t("game.spilling") : instruction(scene));
}
