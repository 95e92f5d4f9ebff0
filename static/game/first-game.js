// For a first game: the goal, and then one tip the first time that each thing matters.

import { api } from "../api/http.js";
import { getSetting, recall, remember, setSetting } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { announce } from "../ui/announce.js";
import { actionButton, message } from "./parts.js";
import { instruction, turnTitle } from "./prompt.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @type {(scene: Scene, piece?: string) => string[]} */
const ownSpaces = ({ game, me }, piece) =>
  Object.keys(game.board).filter(
    (space) => game.board[space].seat === me && (!piece || game.board[space].piece === piece),
  );

const ifAny = (/** @type {string[]} */ spaces) => spaces.length > 0 && spaces;

/**
 * The most pressing first. While it matters, each gives the spaces that it is about.
 * @type {Record<string, (scene: Scene) => string[] | false>}
 */
const TIPS = {
  goal: () => [],
  last: (scene) => scene.game.round === scene.position.rounds && ownSpaces(scene, "tall"),
  tall: (scene) => ifAny(ownSpaces(scene, "tall")),
  buy: ({ position }) =>
    ifAny(
      position.offers
        .filter(({ action, actions }) => actions.length > 1 && action.startsWith("grow"))
        .map(({ action }) => action.slice(-2)),
    ),
  shade: (scene) =>
    scene.game.phase === "play" &&
    ifAny(
      ownSpaces(scene).filter(
        (space) =>
          scene.game.board[space].piece !== "seed" &&
          scene.position.suns[scene.game.sun].shaded.includes(space),
      ),
    ),
  sun: ({ game }) => game.round > 1 && [],
  extra: ({ game, me }) => game.phase === "play" && Boolean(game.handicaps?.[me ?? -1]) && [],
};

const seen = () => recall("tips.seen", /** @type {string[]} */ ([]));

/** @type {(screen: import("./screen.js").GameScreen) => import("./types.js").Panel} */
export function firstGame({ surface }) {
  /** A new browser may be a regular's, who needs no tips. */
  let asking = !recall("tips.seen", null);
  if (asking) askWhetherNew();

  async function askWhetherNew() {
    const totals = await api("GET", "/me/totals").catch(() => null);
    asking = false;
    setSetting("tips", getSetting("tips") && !totals?.finished);
  }

  /** The tip that shows, and how often this person had acted when it came. */
  let [shown, since] = ["", -1];

  function putAway() {
    remember("tips.seen", [...seen(), shown]);
    shown = "";
  }

  /** A tip goes with the player's next act, and no other comes before that. */
  function follow(/** @type {Scene} */ scene) {
    const acts = scene.log.filter(({ seat }) => seat === scene.me).length;
    if (asking || !getSetting("tips") || scene.me === null || scene.result || scene.paused)
      return "";
    if (shown && (acts !== since || !TIPS[shown](scene))) putAway();
    if (!shown && acts !== since) {
      const known = seen();
      shown = Object.keys(TIPS).find((tip) => !known.includes(tip) && TIPS[tip](scene)) ?? "";
      if (shown) since = acts;
      if (shown) announce(t(`first.${shown}`));
    }
    return shown;
  }

  function understood() {
    putAway();
    surface.update();
  }

  return {
    overlay(scene) {
      const tip = follow(scene);
      return tip ? { marks: { noted: TIPS[tip](scene) || [] }, beside: true } : undefined;
    },
    notice(scene) {
      const tip = follow(scene);
      if (!tip) return null;
      const lead = scene.canAct ? instruction(scene) : turnTitle(scene);
      const notice = message(lead, t(`first.${tip}`));
      notice.classList.add("tip", "advice");
      return [
        notice,
        actionButton(
          "no-tips",
          () => setSetting("tips", false),
          { class: "button narrow quiet" },
          t("first.off"),
        ),
        actionButton("got-it", understood, { class: "button narrow" }, t("first.ok")),
      ];
    },
  };
}
