// The scores of a finished game, as far as they have been counted, and what decided it.

import { tokenIcon } from "../art/emblems.js";
import { treeIcon } from "../art/trees.js";
import { h } from "../browser/dom.js";
import { lightAmount } from "../game/parts.js";
import { namesOf, ranking, rulings, verdict } from "../game/results.js";
import { listOf, t } from "../i18n/translate.js";
import { sum } from "../rules/play.js";

/** @typedef {import("../game/types.js").Scene} Scene */
/**
 * How far the count has come: how many of each seat's tokens, and whether the light.
 * @typedef {{step: "sunset" | "tokens" | "light" | "tie", tokens: number[], light: boolean}} Counted
 */

const COLUMNS = ["player", "tokens", "light", "score", "pieces"];

/** The seats with the winners' score, if the pieces in the forest had to be counted. */
export function levelSeats(/** @type {import("../game/types.js").Frame} */ { game, result }) {
  const byScore = result?.reason === "completed" && `${result.winners}` === `${game.winners}`;
  const best = byScore && game.players[game.winners[0]].score;
  const level = [...game.players.keys()].filter((seat) => game.players[seat].score === best);
  return level.length > 1 ? level : [];
}

/** @param {Scene} scene */
function tieBreak(scene) {
  const { game, position, seats, result } = scene;
  const pieces = (/** @type {number} */ seat) => position.players[seat].pieces;
  const level = levelSeats(scene).sort((one, other) => pieces(other) - pieces(one));
  if (!level.length) return "";
  const counts = level.map((seat) => `${seats[seat].name} ${pieces(seat)}`);
  return t(result?.winners.length === level.length ? "end.shared" : "end.tie_break", {
    count: game.players[level[0]].score,
    list: listOf(counts),
  });
}

/** @param {Scene} scene */
function remarks(scene) {
  const { result, results } = scene;
  const replaced = (result?.replaced ?? []).filter((seat) => results?.[seat]?.forfeit !== "left");
  return [
    ...rulings(scene),
    tieBreak(scene),
    replaced.length > 0 && t("end.replaced", { names: namesOf(scene, replaced) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(scene: Scene, seat: number, counted?: Counted) => HTMLElement} */
function row({ game, seats, position, result }, seat, counted) {
  const { light, tokens: all } = game.players[seat];
  const { light_points, pieces } = position.players[seat];
  const tokens = all.slice(0, counted?.tokens[seat]);
  const lit = counted?.light ?? true;
  const won = !counted && result?.winners.includes(seat);
  return h(
    "tr",
    { class: won ? "winner" : null, "data-result": seat, "data-key": seat },
    h(
      "th",
      { scope: "row" },
      h(
        "span",
        { class: "scorer" },
        treeIcon(seats[seat].species, won ? "tall" : "medium"),
        h("bdi", { class: "truncate" }, seats[seat].name),
        h(
          "span",
          { class: "harvest" },
          tokens.map((points) => tokenIcon(points)),
        ),
      ),
    ),
    h("td", { title: tokens.join(" + ") }, sum(tokens)),
    h("td", null, lit ? light_points : "–", h("small", null, " (", lightAmount(light), ")")),
    h("td", { class: "total" }, sum(tokens) + (lit ? light_points : 0)),
    h("td", { class: "soft" }, pieces),
  );
}

/** @type {(scene: Scene, counted?: Counted) => HTMLElement} in the order of the seats until all is counted */
const scoreSheet = (scene, counted) =>
  h(
    "table",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        COLUMNS.map((column) => h("th", { scope: "col" }, t(`end.${column}`))),
      ),
    ),
    h(
      "tbody",
      null,
      (counted ? [...scene.seats.keys()] : ranking(scene)).map((seat) => row(scene, seat, counted)),
    ),
  );

/** @type {(scene: Scene, counted?: Counted, ...actions: import("../browser/dom.js").Child[]) => HTMLElement} */
export const results = (scene, counted, ...actions) =>
  h(
    "section",
    {
      class: `results ${counted ? "counting" : ""}`,
      "data-key": "results",
      "aria-label": t("end.over"),
    },
    h("h2", null, counted ? t(`end.count.${counted.step}`) : verdict(scene)),
    scoreSheet(scene, counted),
    h(
      "p",
      { class: "remark" },
      counted ? counted.step === "tie" && tieBreak(scene) : remarks(scene),
    ),
    ...actions,
  );
