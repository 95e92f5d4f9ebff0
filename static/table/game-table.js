// <game-table>: a table's screen once its game has begun, and the one list of its panels.

import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { getSetting, onSetting } from "../browser/storage.js";
import { ending } from "../ending/ending.js";
import { firstGame } from "../game/first-game.js";
import { giveTime } from "../game/give-time.js";
import { hints } from "../game/hint.js";
import { nudging } from "../game/nudge.js";
import { keyFor, tool } from "../game/parts.js";
import { pointing } from "../game/pointing.js";
import { RemoteTable } from "../game/remote-table.js";
import { GameScreen } from "../game/screen.js";
import { takeBack } from "../game/take-back.js";
import { t } from "../i18n/translate.js";
import { planning } from "../plan/planner.js";
import { toastRefusal } from "../ui/toast.js";
import { watchPanel } from "../watch/watch.js";

/**
 * Where several have something for one place, the first gets it.
 * @type {import("../game/types.js").PanelEntry<RemoteTable>[]}
 */
const PANELS = [
  { create: takeBack },
  {
    create({ slots }) {
      const open = () => slots.openReplay?.();
      const button = tool("replay", open);
      button.toggleAttribute("data-own");
      return { tools: () => button, key: keyFor("r", open) };
    },
  },
  { create: pointing },
  { create: giveTime },
  { create: nudging },
  { create: ending, when: ({ table }) => table.finished },
  { create: planning, when: ({ table }) => !table.finished && table.own.length > 0 },
  { create: hints },
  {
    create: firstGame,
    when: ({ table }) => !table.finished && table.own.length > 0 && getSetting("tips"),
  },
  { create: watchPanel, when: ({ table }) => !table.finished && table.own.length === 0 },
];

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {import("../game/types.js").Slots} slots
 * @param {boolean} onlyWatches
 */
export function createGameTable(connection, slots, onlyWatches) {
  const table = new RemoteTable(connection, onlyWatches);
  const live = new GameScreen(table, PANELS, { ...slots, openReplay, openReview, openPicture });

  /** @param {number} [ply] */
  async function openReplay(ply) {
    (await later()).openReplay(live, ply);
  }

  async function openReview() {
    await (await later()).openReview(live).catch(toastRefusal);
  }

  async function openPicture() {
    await (await later()).openResultImage(live.frame());
  }

  /** @param {string} address */
  function followLink(address) {
    const ply = /#ply=(\d+)/.exec(address)?.[1];
    if (ply) openReplay(Number(ply));
    else if (address.endsWith("#review") && table.finished) openReview();
  }

  const element = document.createElement("game-table");
  element.append(h("h1", { class: "visually-hidden" }, t("game.heading")), live.surface.element);
  onSetting("tips", () => live.refresh());
  live.refresh();
  // A link makes an entry with no state. The others are our own, and hold positions that were left.
  addEventListener("hashchange", ({ newURL }) => history.state || followLink(newURL));
  followLink(location.href);
  return element;
}
