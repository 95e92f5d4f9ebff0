// Going on with the game against this browser's bots, or starting one.

import { LOCAL_LEVELS } from "../bots/bots.js";
import { h } from "../browser/dom.js";
import { goTo } from "../browser/history.js";
import { chosenLevel, levelLabel } from "../guests/bot-levels.js";
import { t } from "../i18n/translate.js";
import { lastRound, SUNS } from "../rules/light.js";
import { button, select } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { field } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { BotTable, savedGame, startGame } from "./bot-table.js";
import { unsent } from "./kept.js";
import { sendNow } from "./sending.js";

/** @typedef {import("../api/types.js").Level} Level */

async function sendWaiting() {
  const { games } = unsent();
  for (const game of games) if (!(await sendNow(game))) return;
  toast(t("practice.sent", { count: games.length }));
}

export function gameCard() {
  const strongest = LOCAL_LEVELS[LOCAL_LEVELS.length - 1];
  const wanted = {
    level: savedGame()?.level ?? (LOCAL_LEVELS.includes(chosenLevel()) ? chosenLevel() : strongest),
    players: 2,
    revolutions: /** @type {2 | 3} */ (3),
  };
  /** @type {<K extends keyof typeof wanted>(name: K, values: (typeof wanted)[K][], label: (value: (typeof wanted)[K]) => string) => HTMLElement} */
  const choice = (name, values, label) =>
    field(
      t(`practice.game.${name}`),
      select(
        values.map((value) => [value, label(value)]),
        wanted[name],
        (value) => Object.assign(wanted, { [name]: value }),
      ),
    );
  const choices = h(
    "div",
    { class: "practice-choices", "data-own": true },
    choice("level", LOCAL_LEVELS, levelLabel),
    choice("players", [2, 3, 4], String),
    choice("revolutions", [3, 2], (count) => String(count * SUNS)),
  );

  /** @param {boolean} underWay */
  async function start(underWay) {
    const [title, text] = [t("practice.game.replace"), t("practice.game.replace.text")];
    if (underWay && !(await confirmDialog({ title, text, confirm: t("practice.game.new") })))
      return;
    startGame(wanted.level, wanted.players, wanted.revolutions);
    await goTo("#game");
  }

  return () => {
    const saved = savedGame();
    const game = saved && new BotTable(saved).state.game;
    const underWay = Boolean(game && game.phase !== "over");
    const waiting = unsent().games;
    return [
      saved &&
        game &&
        h(
          "a",
          { class: `button ${underWay ? "gold" : ""}`, href: "#game" },
          underWay
            ? t("practice.game.go_on", { round: game.round, rounds: lastRound(game) })
            : t("practice.game.last"),
        ),
      choices,
      button(t("practice.game.new"), () => start(underWay), { icon: "bot" }),
      waiting.length > 0 &&
        h(
          "p",
          { class: "practice-waiting soft small", "data-key": "waiting" },
          t("practice.game.unsent", { count: waiting.length }),
          button(t("practice.game.send"), sendWaiting, { kind: "quiet" }),
        ),
    ];
  };
}
