// A spectator's screen: what everyone holds, the last turn in words, and the chances of winning.

import { tokenIcon } from "../art/emblems.js";
import { treeIcon } from "../art/trees.js";
import { h, keeper } from "../browser/dom.js";
import { recall, remember } from "../browser/storage.js";
import { turnsOf, turnText } from "../game/log.js";
import { figure, ICONS, iconAction, message, spoken, WIDE } from "../game/parts.js";
import { SIZES } from "../game/players.js";
import { endsTurn } from "../game/words.js";
import { t } from "../i18n/translate.js";
import { isSeated } from "../seats/roles.js";
import { pathIcon } from "../ui/icons.js";
import { followChances } from "./chances.js";
import { race } from "./race.js";

/** @typedef {import("../game/types.js").Scene} Scene */

/** For screens whose cards have no room for the players' boards. */
function holdings(/** @type {Scene} */ { game, seats }) {
  const heads = SIZES.map((piece) =>
    h("th", { scope: "col" }, treeIcon("oak", piece), spoken(t(`piece.${piece}`))),
  );
  const rows = game.players.map(({ available, stock, tokens }, seat) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          null,
          treeIcon(seats[seat].species),
          h("bdi", { class: "truncate" }, seats[seat].short ?? seats[seat].name),
        ),
      ),
      SIZES.map((piece) => h("td", null, h("b", null, available[piece]), ` / ${stock[piece]}`)),
      h(
        "td",
        null,
        tokens.length
          ? figure(
              "fan",
              tokens.join(", "),
              tokens.map((points) => tokenIcon(points)),
            )
          : "–",
      ),
    ),
  );
  const corner = h("th", { scope: "col" }, h("b", null, t("tray.ready")), ` / ${t("tray.stock")}`);
  return h(
    "table",
    { class: "holdings", "data-key": "holdings" },
    h("thead", null, h("tr", null, corner, heads, h("th", { scope: "col" }, t("watch.tokens")))),
    h("tbody", null, rows),
  );
}

/** @type {(scene: Scene, chances: ReturnType<typeof followChances>) => HTMLElement} */
function odds({ seats }, { latest, failed }) {
  if (!latest) return h("p", { class: "odds soft" }, t(failed ? "watch.failed" : "watch.thinking"));
  const shares = seats.map(({ name, species }, seat) => {
    const percent = `${Math.round(latest[seat] * 100)}%`;
    const share = figure(species, `${name} ${percent}`, treeIcon(species), percent);
    share.style.flexGrow = String(latest[seat]);
    return share;
  });
  return h("p", { class: "odds" }, spoken(t("watch.chances")), shares);
}

/** @type {(live: import("../game/types.js").LiveScreen) => import("../game/types.js").Panel} */
export function watchPanel(live) {
  const { surface } = live;
  const { connection } = live.table;
  const chances = followChances(connection, () => surface.update());
  const keep = keeper();
  document.addEventListener("visibilitychange", () => surface.update());

  const watching = () => !live.table.finished && live.frame().me === null;
  const allowed = () =>
    connection.view.options.chances && (connection.view.options.hints || !isSeated(connection));
  let wanted = recall("chances", false);

  function toggle() {
    wanted = !wanted;
    remember("chances", wanted);
    surface.update();
  }

  return {
    notice(scene) {
      const { game, seats, paused } = scene;
      if (!watching() || !scene.log.length) return null;
      const turns = turnsOf(scene);
      const begun = !endsTurn(turns.at(-1));
      const title = paused
        ? t("game.paused")
        : t("game.turn", { name: seats[game.turn ?? 0].name });
      const lines = turns
        .slice(begun ? -2 : -1)
        .reverse()
        .map((turn) => [h("b", null, seats[turn.seat].name), ` ${turnText(turn)}.`]);
      return message(title, ...lines);
    },
    controls(scene) {
      if (!watching()) return null;
      const shown = wanted && allowed();
      if (shown) chances.refresh();
      return h(
        "div",
        { class: "watch-panel", "data-key": "watch" },
        !WIDE.matches && holdings(scene),
        shown && [
          odds(scene, chances),
          keep("race", [scene.log.length, scene.seats], () => race(scene)),
        ],
      );
    },
    tools() {
      if (!watching() || !allowed()) return null;
      const attributes = { class: "icon-button tool", "aria-pressed": wanted };
      return iconAction("chances", t("watch.chances"), toggle, pathIcon(ICONS.review), attributes);
    },
  };
}
