// The hand of the player at this screen, and the buttons of a turn.

import { lightIcon } from "../art/emblems.js";
import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { icon } from "../ui/icons.js";
import { actionButton, lightAmount, spoken } from "./parts.js";
import { SIZES, seatInFocus } from "./players.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @type {(scene: Scene, keep: import("../browser/dom.js").Keep, choose: (piece: string) => void) => HTMLElement[]} */
export function hand(scene, keep, choose) {
  const { game, seats, position, choice } = scene;
  const seat = seatInFocus(scene);
  const { light, available, stock } = game.players[seat];
  const pieces = SIZES.map((piece) => {
    const slots = position.slots[piece];
    const price = slots[slots.length - stock[piece]];
    const label = t(price ? "game.buy" : "game.sold_out", {
      piece: t(`piece.${piece}`),
      available: available[piece],
      stock: stock[piece],
      price,
    });
    const [{ species }, chosen] = [seats[seat], choice?.piece === piece];
    return keep(`buy-${piece}`, [species, label, chosen], () =>
      actionButton(
        `buy-${piece}`,
        () => choose(piece),
        {
          class: `hand-piece ${available[piece] ? "" : "none"}`,
          title: label,
          "data-repeat": true,
          "aria-pressed": chosen,
        },
        treeIcon(species, piece),
        spoken(label),
        h("b", { "aria-hidden": true }, `×${available[piece]}`),
        h("span", { class: "price", "aria-hidden": true }, price ? [lightIcon(), price] : "–"),
      ),
    );
  });
  return [keep("purse", light, () => h("span", { class: "purse" }, lightAmount(light))), ...pieces];
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Source} source
 * @param {() => void} endTurn
 */
export function turnButtons(scene, source, endTurn) {
  const words = scene.plan ? "plan.done" : scene.endWarning ? "act.end_anyway" : "act.end";
  const mayEnd = scene.canAct && scene.game.phase === "play" && endTurn;
  const spent = scene.position.offers.length === 1;
  // One player can have two turns running, and a tap is meant for one of them.
  const end = { class: `button ${spent ? "gold" : "primary"}`, "data-means": scene.game.round };
  return (
    scene.me !== null &&
    h(
      "div",
      { class: "turn-buttons", "data-key": "buttons" },
      source.undoButton?.(scene) ||
        actionButton(
          "undo",
          scene.canUndo && (() => source.undo?.()),
          { "data-repeat": true },
          icon("undo"),
          t("act.undo"),
        ),
      source.buttons?.(scene),
      actionButton("end", mayEnd, end, t(words)),
    )
  );
}
