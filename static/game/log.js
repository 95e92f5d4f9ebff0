// The moves so far, newest first.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { figure } from "./parts.js";
import { deeds, earnings, endsTurn } from "./words.js";

/** @typedef {import("./types.js").Frame} Frame */

/** The log's acts, joined into turns. */
function turnsOf(/** @type {Frame} */ { log }) {
  /** @type {import("../lib/types.js").LogEntry[]} */
  const turns = [];
  for (const entry of log) {
    const open = turns.length && !endsTurn(turns.at(-1)) ? turns.pop() : undefined;
    turns.push({
      ...entry,
      actions: [...(open?.actions ?? []), ...entry.actions],
      tokens: [...(open?.tokens ?? []), ...(entry.tokens ?? [])],
    });
  }
  return turns;
}

/** @param {Frame} frame */
export function moveLog(frame) {
  const { seats, game } = frame;
  const lastRound = game.phase === "over" ? game.round : Number.POSITIVE_INFINITY;
  const lines = turnsOf(frame).flatMap((turn, index) => {
    const actions = turn.actions.filter((action) => action !== "end");
    const text = actions.length ? deeds({ ...turn, actions }).join(", ") : t("log.pass");
    const line = h(
      "li",
      { class: `log-turn ${seats[turn.seat].species}`, "data-key": index },
      h(
        "span",
        null,
        h("bdi", null, seats[turn.seat].name),
        ` ${text}`,
        turn.timeout && ` · ${t("log.timeout")}`,
      ),
    );
    if (!turn.light) return [line];
    const round = actions[0]?.startsWith("place") ? 1 : turn.round + 1;
    const shares = turn.light.map((amount, seat) =>
      h("span", { class: `log-share ${seats[seat].species}` }, `+${amount}`),
    );
    const dawn = h(
      "li",
      { class: "log-round", "data-key": `round-${round}` },
      h("b", null, round > lastRound ? t("dial.last") : t("game.round", { round })),
      figure("log-light", earnings(frame, turn.light), shares),
    );
    return [line, dawn];
  });
  return lines.length
    ? h("ol", { class: "log" }, lines.reverse())
    : h("p", { class: "log-empty soft" }, t("log.empty"));
}
