// The Take back button. It asks the next player, or acts at once where only bots would be asked
// and for a seat with free takebacks.

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { seatLabel } from "../seats/names.js";
import { wasRefused } from "../seats/roles.js";
import { icon } from "../ui/icons.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { actionButton } from "./parts.js";
import { endsTurn } from "./words.js";

/**
 * Once a turn is ended, Undo becomes Take back.
 * @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel}
 */
export function takeBack({ table, surface }) {
  const { connection } = table;
  let asking = false;

  // Nobody was asked, so the others learn of it only here.
  connection.on("view", ({ view, previous }) => {
    const undone = previous?.log[view.log.length];
    if (!undone || !endsTurn(undone) || table.own.includes(undone.seat)) return;
    const asked = previous.requests.some(({ kind }) => kind === "takeback");
    if (view.seats[undone.seat].help?.takebacks && !asked)
      toast(t("game.took_back", { name: seatLabel(view, undone.seat) }));
  });

  /** @param {boolean} atOnce */
  async function ask(atOnce) {
    asking = true;
    surface.update();
    await send(atOnce).catch(toastRefusal);
    asking = false;
    surface.update();
  }

  /** @type {(atOnce: boolean) => Promise<unknown>} */
  async function send(atOnce) {
    const before = connection.view;
    try {
      return await connection.send({ type: "ask_takeback", step: before.step });
    } catch (error) {
      // A bot's move may have crossed the request. It is still the same turn that is meant.
      const { step, log, seats } = connection.view;
      const since = log.slice(before.log.length);
      const onlyBots =
        since.length === step - before.step && since.every(({ seat }) => seats[seat].bot);
      if (!(atOnce && isRefusal(error, "stale_step") && since.length > 0 && onlyBots)) throw error;
      return send(atOnce);
    }
  }

  /** @param {import("./types.js").Scene} scene */
  function undoButton({ log, paused, seats, canUndo }) {
    const { view, me, unsent } = connection;
    const { own } = table;
    const alone = view.seats.every(({ guest }) => !guest || guest === me);
    const at = log.map((entry) => own.includes(entry.seat) && endsTurn(entry)).lastIndexOf(true);
    const ended = log[at];
    const since = log.slice(at + 1);
    const inTime = !(ended?.timeout || ended?.planned);
    const free =
      view.seats[ended?.seat]?.help?.takebacks &&
      inTime &&
      since.every(({ seat }) => seat === ended.seat || !view.seats[seat].guest);
    const atOnce = Boolean(alone || free);
    const possible = ended && !canUndo && (atOnce || (since.length === 0 && inTime));
    if (!possible && !asking) return null;
    const open =
      !asking &&
      unsent.moves.length === 0 &&
      !paused &&
      !view.requests.some(({ kind }) => kind === "takeback") &&
      (free || !wasRefused(connection, "takeback"));
    return actionButton(
      "take-back",
      open && (() => ask(atOnce)),
      { "data-key": "undo", title: t(atOnce ? "act.take_back.at_once" : "act.take_back.note") },
      icon("undo"),
      ended && own.length > 1
        ? h("span", { class: "truncate" }, t("act.take_back.for", { name: seats[ended.seat].name }))
        : t("act.take_back"),
    );
  }

  return { undoButton };
}
