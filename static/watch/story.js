// The turn that is being played and the one before it, in words.

import { h } from "../browser/dom.js";
import { turnsOf, turnText } from "../game/log.js";
import { message, WIDE } from "../game/parts.js";
import { turnTitle } from "../game/prompt.js";
import { endsTurn } from "../game/words.js";
import { listOf, t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";

/** A big screen tells more than these in smaller letters. */
const MANY_ACTIONS = 9;

/** Short however long the turn was, for a phone: "buys a piece and grows 3 trees". */
function tally(/** @type {import("../api/types.js").LogEntry} */ { actions }) {
  const verbs = actions.map((action) => parse(action).verb).filter((verb) => verb !== "end");
  const deeds = [...new Set(verbs)].map((verb) =>
    t(`watch.did.${verb}`, { count: verbs.filter((each) => each === verb).length }),
  );
  return listOf(deeds) || t("log.pass");
}

/** @param {import("../game/types.js").Scene} scene */
export function story(scene) {
  const { seats } = scene;
  const turns = turnsOf(scene);
  const tell = WIDE.matches ? turnText : tally;
  const told = turns.slice(endsTurn(turns.at(-1)) ? -1 : -2).reverse();
  const element = message(
    turnTitle(scene),
    ...told.map((turn) => [h("b", null, h("bdi", null, seats[turn.seat].name)), ` ${tell(turn)}.`]),
  );
  element.classList.toggle("long", told.flatMap(({ actions }) => actions).length > MANY_ACTIONS);
  return element;
}
