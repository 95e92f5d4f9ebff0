// <game-table>: a table's screen once its game has begun, and the one list of its panels.

import { h } from "../browser/dom.js";
import { load } from "../browser/load.js";
import { getSetting, onSetting, recall } from "../browser/storage.js";
import { actionButton, ICONS, tool } from "../game/parts.js";
import { pointing } from "../game/pointing.js";
import { RemoteTable } from "../game/remote-table.js";
import { GameScreen } from "../game/screen.js";
import { surfaceReady } from "../game/surface.js";
import { takeBack } from "../game/take-back.js";
import { t } from "../i18n/translate.js";
import { lastRound } from "../rules/light.js";
import { leader } from "../rules/play.js";
import { pathIcon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../game/types.js").LiveScreen} LiveScreen */

const loadEnding = () => load(() => import("../ending/ending.js"));

/**
 * Where several have something for one place, the first gets it.
 * @type {import("../game/types.js").PanelEntry<RemoteTable>[]}
 */
const PANELS = [
  { atOnce: takeBack },
  {
    atOnce: ({ slots }) => ({
      tools: () => tool("replay", () => slots.openReplay?.()),
      key: keyFor("r", () => slots.openReplay?.()),
    }),
  },
  { atOnce: pointing },
  { code: loadEnding, preload: true, when: ({ table }) => table.finished },
  {
    code: () => load(() => import("../game/hint.js")),
    preload: true,
    atOnce(live, start) {
      const open = async () => (await start()).open?.();
      const offered = () => live.table.connection.view.options.hints && !mayPlan(live);
      return {
        buttons: ({ canAct }) => offered() && button("hint", canAct && open),
        key: keyFor("h", () => offered() && live.frame().canAct && open()),
      };
    },
  },
  {
    code: () => load(() => import("../plan/planner.js")),
    preload: true,
    atOnce(live, start) {
      const open = async () => (await start()).open?.();
      const plans = recall("plans", /** @type {{table: string}[]} */ ([]));
      if (!live.openedFinished && plans.some(({ table }) => table === live.table.id)) start();
      return {
        buttons: () => mayPlan(live) && button("plan", open),
        key: keyFor("t", () => mayPlan(live) && open()),
      };
    },
  },
  {
    code: () => load(() => import("../game/first-game.js")),
    when: ({ table }) => !table.finished && table.own.length > 0 && getSetting("tips"),
  },
  {
    code: () => load(() => import("../watch/watch.js")),
    when: ({ table }) => !table.finished && table.own.length === 0,
  },
];

/** @type {(name: "hint" | "plan", action: (() => unknown) | false) => HTMLElement} */
const button = (name, action) =>
  actionButton(name, action, {}, pathIcon(ICONS[name]), t(`act.${name}`));

/** @type {(letter: string, action: () => unknown) => import("../game/types.js").Panel["key"]} */
const keyFor = (letter, action) => (event) =>
  event.key.toLowerCase() === letter ? action : undefined;

/** Whether others are playing, and this person has a turn to come. @param {LiveScreen} live */
function mayPlan(live) {
  const { game, me, result } = live.frame();
  if (me === null || result || game.phase !== "play" || live.table.own.includes(game.turn ?? -1))
    return false;
  const place = (/** @type {number} */ seat) =>
    (seat - leader(game, game.round) + game.players.length) % game.players.length;
  return game.round < lastRound(game) || place(me) > place(game.turn ?? 0);
}

export function preloadPanels() {
  for (const { preload, code } of PANELS) if (preload) code?.();
}

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {import("../game/types.js").Slots} slots
 * @param {boolean} onlyWatches
 */
export async function createGameTable(connection, slots, onlyWatches) {
  await surfaceReady;
  const table = new RemoteTable(connection, onlyWatches);
  const live = new GameScreen(table, PANELS, { ...slots, openReplay, openReview, openPicture });

  /** @param {number} [ply] */
  async function openReplay(ply) {
    (await load(() => import("../replay/replay.js"))).openReplay(live, ply);
  }

  async function openReview() {
    await (await load(() => import("../review/review.js"))).openReview(live).catch(toastRefusal);
  }

  async function openPicture() {
    await (await load(() => import("../review/result-image.js"))).openResultImage(live.frame());
  }

  function expectEnding() {
    const { game } = live.frame();
    if (game.round === lastRound(game)) loadEnding();
  }

  function followLink() {
    const ply = /^#ply=(\d+)/.exec(location.hash)?.[1];
    if (ply) openReplay(Number(ply));
  }

  const element = document.createElement("game-table");
  element.append(h("h1", { class: "visually-hidden" }, t("game.heading")), live.surface.element);
  table.onChange(expectEnding);
  expectEnding();
  onSetting("tips", () => live.refresh());
  const shown = live.refresh();
  // A player's first move does not wait for the tips.
  if (table.finished || table.own.length === 0) await shown;
  addEventListener("hashchange", followLink);
  followLink();
  return element;
}
