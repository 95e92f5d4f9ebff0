// The Take back button. It asks the next player, or acts at once where only bots would be asked.

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { wasRefused } from "../seats/roles.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { actionButton } from "./parts.js";
import { endsTurn } from "./words.js";

/**
 * Once a turn is ended, Undo becomes Take back.
 * @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel}
 */
export function takeBack({ table, surface }) {
  const { connection } = table;
  let asking = false;

  /** @param {boolean} alone */
  async function ask(alone) {
    asking = true;
    surface.update();
    await send(alone).catch(toastRefusal);
    asking = false;
    surface.update();
  }

  /** @type {(alone: boolean) => Promise<unknown>} */
  async function send(alone) {
    const before = connection.view;
    try {
      return await connection.send({ type: "ask_takeback", step: before.step });
    } catch (error) {
      // A bot's move may have crossed the request. It is still the same turn that is meant.
      const { step, log, seats } = connection.view;
      const since = log.slice(before.log.length);
      const onlyBots =
        since.length === step - before.step && since.every(({ seat }) => seats[seat].bot);
      if (!(alone && isRefusal(error, "stale_step") && since.length > 0 && onlyBots)) throw error;
      return send(alone);
    }
  }

  /** @param {import("./types.js").Scene} scene */
  function undoButton({ log, paused, seats, canUndo }) {
    const { view, me, unsent } = connection;
    const { own } = table;
    const alone = view.seats.every(({ guest }) => !guest || guest === me);
    const ended = (alone ? log : log.slice(-1))
      .filter((entry) => own.includes(entry.seat) && endsTurn(entry))
      .at(-1);
    const possible = ended && !canUndo && (alone || !ended.timeout);
    if (!possible && !asking) return null;
    const open =
      !asking &&
      unsent.moves.length === 0 &&
      !paused &&
      !view.requests.some(({ kind }) => kind === "takeback") &&
      !wasRefused(connection, "takeback");
    return actionButton(
      "take-back",
      open && (() => ask(alone)),
      { "data-key": "undo", title: t(alone ? "act.take_back.at_once" : "act.take_back.note") },
      icon("undo"),
      ended && own.length > 1
        ? h("span", { class: "truncate" }, t("act.take_back.for", { name: seats[ended.seat].name }))
        : t("act.take_back"),
    );
  }

  return { undoButton };
}
