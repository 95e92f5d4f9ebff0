// The screen of a game against this browser's own bots.

import { Bots, LOCAL_LEVELS } from "../bots/bots.js";
import { goTo } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { getSetting } from "../browser/storage.js";
import { ending } from "../ending/ending.js";
import { firstGame } from "../game/first-game.js";
import { hintPanel } from "../game/hint.js";
import { GameScreen } from "../game/screen.js";
import { alertOnTurn } from "../game/turn-alert.js";
import { t } from "../i18n/translate.js";
import { openResultImage } from "../review/result-image.js";
import { turnReason } from "../review/words.js";
import { parse } from "../rules/legality.js";
import { play, sum } from "../rules/play.js";
import { figuresOf } from "../rules/position.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/toast.js";
import { BotTable, forTheServer, playOut, savedGame, startGame } from "./bot-table.js";
import { onPracticeChange } from "./kept.js";
import { sendNow } from "./sending.js";

/** @typedef {import("./bot-table.js").Saved} Saved */

/** Sending it again only names its table, or makes that anew if it is gone. @param {string} place */
async function lookBack(place) {
  const saved = savedGame();
  const table = saved && (await sendNow(forTheServer(saved)));
  if (table) await goTo(tablePath(table) + place);
}

/** @type {(game: import("../rules/types.js").Game, turn: string[]) => string} */
function reasonFor(game, turn) {
  if (game.phase === "play") return turnReason(game, turn, ["end"]);
  const { suns } = figuresOf(play(game, turn[0]));
  const light = sum(suns.map(({ income }) => income[game.turn ?? 0]));
  return t("hint.setup_income", { space: parse(turn[0]).space, light });
}

/** @type {(screen: GameScreen, bots: Bots) => import("../game/types.js").Panel} */
const localHints = ({ surface, table }, bots) =>
  hintPanel(surface, async () => {
    const { game, log } = table.frame();
    const best = LOCAL_LEVELS[LOCAL_LEVELS.length - 1];
    const actions = await bots.turn(game, best, 0).catch(({ name }) => {
      if (name !== "AbortError") toast(t("practice.no_bots"), "error");
    });
    return actions && table.frame().log === log
      ? { actions, reasons: [reasonFor(game, actions)], start: log }
      : null;
  });

/** @type {(stage: import("./stage.js").Stage, saved: Saved, life: AbortSignal, replaced: () => void) => import("../game/surface.js").Surface} */
export function showGame(stage, saved, life, replaced) {
  const { id, level, species, rules } = saved;
  const table = new BotTable(saved);
  const bots = new Bots();
  const again = () => startGame(level, species.length, rules.revolutions === 2 ? 2 : 3);
  /** @type {GameScreen} */
  const screen = new GameScreen(
    table,
    [
      { create: ending, when: () => table.finished },
      { create: (live) => localHints(live, bots) },
      { create: firstGame, when: () => !table.finished && getSetting("tips") },
    ],
    {
      nextGame: () => button(t("practice.game.again"), again, { kind: "primary", icon: "bot" }),
      openReview: () => lookBack("#review"),
      openReplay: () => lookBack("#ply=0"),
      openPicture: () => openResultImage(screen.frame()),
    },
  );
  stage.show(screen.surface, t("practice.game.title"), t("practice.game.note"));
  screen.refresh();
  playOut(table, saved, bots, life);
  onPracticeChange(() => savedGame()?.id !== id && replaced(), life);
  life.addEventListener("abort", () => {
    bots.close();
    alertOnTurn("");
  });
  return screen.surface;
}
