/** After a game against bots alone: a step up the ladder for a win, and a step down for a loss. */

import { chooseLevel } from "../guests/bot-levels.js";
import { openTable } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { LADDER } from "../rules/numbers.js";
import { button } from "../ui/controls.js";
import { toastRefusal } from "../ui/toast.js";

/** @param {import("../net/connection.js").TableConnection} connection */
export function nextLevelButton({ view, me }) {
  const { seats, results, origin, options } = view;
  const own = results.find(({ guest }) => me && guest === me);
  if (!own?.against || !own.place || origin === "branch") return null;
  const { against, won } = own;
  const level = LADDER[LADDER.indexOf(against) + (won ? 1 : -1)];
  if (!level) return null;
  function play() {
    chooseLevel(level);
    return openTable(async (send) => {
      // Every choice goes along, but the table is not listed, and who begins is drawn anew.
      const table = await send("POST", "/tables", {
        ...options,
        visibility: "private",
        order: "random",
        seats: seats.length,
        bots: seats.slice(1).map(() => level),
        // Handicaps are shown before the start.
        start: !options.even_out,
      });
      if (view.muted.spectators)
        await send("POST", `/tables/${table.id}/commands`, { type: "mute", id: "opening" });
      return table;
    }).catch(toastRefusal);
  }
  const text = t(won ? "rematch.harder" : "rematch.easier", { level: t(`level.${level}`) });
  return button(text, play, { icon: "bot", "data-key": "next-level" });
}
