// A spectator's screen: the last turn in words, the race of the scores, and the chances of winning.

import { treeIcon } from "../art/trees.js";
import { h, keeper } from "../browser/dom.js";
import { onBigScreen } from "../browser/site.js";
import { recall, remember } from "../browser/storage.js";
import { figure, ICONS, iconAction } from "../game/parts.js";
import { t } from "../i18n/translate.js";
import { isSeated } from "../seats/roles.js";
import { pathIcon } from "../ui/icons.js";
import { followChances } from "./chances.js";
import { race } from "./race.js";
import { story } from "./story.js";

/** @typedef {import("../game/types.js").Scene} Scene */

/** @type {(scene: Scene, chances: ReturnType<typeof followChances>) => HTMLElement} */
function odds({ game, seats }, { latest, failed }) {
  const shares = latest?.map((chance, seat) => {
    const { name, short, species } = seats[seat];
    const percent = t("percent", { percent: Math.round(chance * 100) });
    const who = h("bdi", { class: "truncate" }, short ?? name);
    const share = figure(
      species,
      `${name} ${percent}`,
      treeIcon(species),
      who,
      h("b", null, percent),
    );
    share.style.backgroundSize = `${percent} 0.25em`;
    return share;
  });
  return h(
    "div",
    { class: "odds" },
    h("p", null, t(game.handicaps ? "watch.chances_of_equals" : "watch.chances")),
    shares ?? h("p", null, t(failed ? "watch.failed" : "watch.thinking")),
  );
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
  // They take all players to be equally strong, which those at an evened table are known not to be.
  const telling = !(connection.view.options.even_out && connection.view.game?.handicaps);
  let wanted = onBigScreen ? telling : recall("chances", false);

  surface.addEventListener("drawn", () =>
    surface.element.classList.toggle("spectating", surface.source === live && watching()),
  );

  function toggle() {
    wanted = !wanted;
    remember("chances", wanted);
    surface.update();
  }

  return {
    notice: (scene) => watching() && scene.log.length > 0 && story(scene),
    controls(scene) {
      if (!watching()) return null;
      const shown = wanted && allowed();
      if (shown) chances.refresh();
      return h(
        "div",
        { class: "watch-panel", "data-key": "watch" },
        shown && odds(scene, chances),
        (shown || onBigScreen) && keep("race", [scene.log.length, scene.seats], () => race(scene)),
      );
    },
    tools() {
      if (!watching() || !allowed()) return null;
      const attributes = { class: "icon-button tool", "aria-pressed": wanted };
      return iconAction("chances", t("watch.chances"), toggle, pathIcon(ICONS.review), attributes);
    },
  };
}
