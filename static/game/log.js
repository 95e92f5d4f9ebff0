// The moves so far, the newest round first.

import { spacesIn } from "../board/geometry.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { earned, figure } from "./parts.js";
import { deeds, earnings, endsTurn, gainsOf } from "./words.js";

/** @typedef {import("./types.js").Frame} Frame */

/** The log's acts, joined into turns. */
export function turnsOf(/** @type {Frame} */ { log }) {
  /** @type {import("../api/types.js").LogEntry[]} */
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

/** A turn without who played it: "buys a seed, grows b2". */
export function turnText(/** @type {import("../api/types.js").LogEntry} */ turn) {
  const actions = turn.actions.filter((action) => action !== "end");
  return actions.length ? deeds({ ...turn, actions }).join(", ") : t("log.pass");
}

/**
 * @param {Frame} frame
 * @param {(spaces: string[]) => void} [show] makes each turn a button, which shows its spaces
 */
export function moveLog(frame, show) {
  const { seats, game } = frame;
  if (!frame.log.length) return h("p", { class: "log-empty soft" }, t("log.empty"));
  /** @type {(...heading: import("../browser/dom.js").Child[]) => HTMLElement} */
  const heading = (...parts) => h("li", { class: "log-round" }, ...parts);
  const rounds = [[heading(h("b", null, t("log.setup")))]];
  for (const turn of turnsOf(frame)) {
    const { name, species } = seats[turn.seat];
    const told = h(
      "span",
      null,
      h("bdi", null, name),
      ` ${turnText(turn)}`,
      turn.timeout && ` · ${t("log.timeout")}`,
    );
    const spaces = spacesIn(turn.actions.join(" "));
    const line = { class: `log-turn ${species}`, "data-spaces": spaces.join(" ") };
    const entry =
      show && spaces.length > 0
        ? h("button", { ...line, type: "button", onclick: () => show(spaces) }, told)
        : h("p", line, told);
    rounds[rounds.length - 1].push(h("li", null, entry));
    if (!turn.light) continue;
    const round = rounds.length;
    const title =
      game.phase === "over" && round > game.round ? t("dial.last") : t("game.round", { round });
    const shares = gainsOf(turn).map((share, seat) =>
      h("span", { class: `log-share ${seats[seat].species}` }, earned(share)),
    );
    rounds.push([heading(h("b", null, title), figure("log-light", earnings(frame, turn), shares))]);
  }
  return rounds
    .map((lines, round) => h("ol", { class: "log", "data-key": round }, lines))
    .reverse();
}
