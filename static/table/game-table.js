// <game-table>: everything at a table once its game has begun.

import { h } from "../browser/dom.js";
import { load } from "../browser/load.js";
import { getSetting, onSetting, recall } from "../browser/storage.js";
import { LiveGame } from "../game/live-game.js";
import { surfaceReady } from "../game/surface.js";
import { t } from "../i18n/translate.js";
import { toastRefusal } from "../ui/toast.js";

class GameTable extends HTMLElement {}
customElements.define("game-table", GameTable);

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {import("../game/surface.js").Slots & {onlyWatches: boolean, nextGame?: () => Node}} slots
 */
export async function createGameTable(connection, slots) {
  await surfaceReady;
  const live = new LiveGame(connection, { ...slots, openReplay, openReview, openPlanner });
  const wasOver = connection.view.status === "finished";
  /** @type {import("../plan/planner.js").Planner | undefined} */
  let planner;

  /** @param {number} [ply] by default, the start of the last turn */
  async function openReplay(ply) {
    const replay = await load(() => import("../replay/replay.js"));
    replay.openReplay(live, ply);
  }

  async function openReview() {
    const review = await load(() => import("../review/review.js"));
    await review.openReview(live).catch(toastRefusal);
  }

  async function openPicture() {
    const image = await load(() => import("../review/result-image.js"));
    await image.openResultImage(live.frame());
  }

  async function loadPlanner() {
    const { Planner } = await load(() => import("../plan/planner.js"));
    planner ??= new Planner(live);
    return planner;
  }

  async function openPlanner() {
    (await loadPlanner()).open();
  }

  const loadEnding = () => load(() => import("../ending/ending.js"));
  /** Each is begun once, when it is first needed. */
  const addons = {
    async ending() {
      const { nextGame } = slots;
      (await loadEnding()).showEnding(live, { justNow: !wasOver, nextGame, openPicture });
    },
    async watch() {
      (await load(() => import("../watch/watch.js"))).showWatching(live);
    },
    async tips() {
      await (await load(() => import("../game/first-game.js"))).giveTips(live);
    },
  };
  const begun = new Set();

  async function beginAddons() {
    const { game, me } = live.frame();
    const over = connection.view.status === "finished";
    if (game.round === game.rules.revolutions * 6) loadEnding();
    const name = over ? "ending" : me === null ? "watch" : getSetting("tips") && "tips";
    if (!name || begun.has(name)) return;
    begun.add(name);
    await addons[name]();
  }

  const table = new GameTable();
  table.append(h("h1", { class: "visually-hidden" }, t("game.heading")), live.surface.element);
  live.surface.update();
  connection.on("view", beginAddons);
  onSetting("tips", beginAddons);
  // A player's first move does not wait for the tips.
  if (wasOver || live.frame().me === null) await beginAddons();
  else beginAddons();
  const plans = recall("plans", /** @type {{table: string}[]} */ ([]));
  if (!wasOver && plans.some((plan) => plan.table === connection.id)) loadPlanner();

  function followLink() {
    const ply = /^#ply=(\d+)/.exec(location.hash)?.[1];
    if (ply) openReplay(Number(ply));
  }
  addEventListener("hashchange", followLink);
  followLink();
  return table;
}
