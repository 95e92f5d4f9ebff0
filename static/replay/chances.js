// Each player's chance of winning in a position that is being tried, as the expert sees it.

import { api } from "../api/http.js";
import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { spoken } from "../game/parts.js";
import { t } from "../i18n/translate.js";

/** @typedef {import("../rules/types.js").State} State */

/** @type {(table: string, changed: () => void) => (state: State, seats: import("../game/types.js").Frame["seats"]) => HTMLElement} */
export function chancesLine(table, changed) {
  /** Null where the expert did not answer. @type {WeakMap<State, number[] | null>} */
  const answers = new WeakMap();
  /** Shown, paler, until the next are known. @type {number[] | null} */
  let latest = null;
  let asking = false;

  /** One at a time: positions that were passed meanwhile are never asked about. @param {State} state */
  async function ask(state) {
    if (asking) return;
    asking = true;
    const body = { actions: state.log.flatMap(({ actions }) => actions) };
    const answer = await api("POST", `/tables/${table}/assessment`, body).catch(() => null);
    answers.set(state, answer?.chances ?? null);
    asking = false;
    changed();
  }

  return (state, seats) => {
    const known = answers.get(state);
    if (known === undefined) ask(state);
    else latest = known;
    const shares = latest?.map((chance, seat) =>
      h(
        "b",
        { title: seats[seat].name },
        treeIcon(seats[seat].species),
        spoken(seats[seat].name),
        t("percent", { percent: Math.round(chance * 100) }),
      ),
    );
    const label = t(known === null ? "replay.chances.failed" : "replay.chances");
    const attributes = { class: "chances", "aria-busy": known === undefined };
    return h("span", attributes, h("span", null, label), shares);
  };
}
