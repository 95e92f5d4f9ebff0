// The sun dial: this round and the five to come, like a weather forecast. Until it is asked, a
// bar stands for each figure.

import { disc, pair, path, polar, times } from "../art/shapes.js";
import { rayAngle } from "../board/geometry.js";
import { h, svg } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { actionButton, earned, spoken } from "./parts.js";
import { gainUnder, seatInFocus, trend } from "./players.js";
import { gainsOf, withParts } from "./words.js";

/** @typedef {import("./types.js").Scene} Scene */

/** More light than this in a round is rare. */
const FULL_BAR = 12;

const OUTLINE = `M${times(6, (corner) => pair(polar(corner * 60, 10))).join("L")}z`;

/** @param {number} sun */
const compass = (sun) =>
  svg(
    "svg",
    { class: "compass", viewBox: "-14 -14 28 28", "aria-hidden": true },
    path("compass-forest", OUTLINE),
    path("compass-shadow", `M0 0L${pair(polar(rayAngle(sun), 6.5))}`),
    path("sun-disc", disc(...polar(rayAngle(sun) + 180, 9), 4.4)),
  );

/** The trees' light, and after it the extra light. @param {import("./words.js").Gain} gain */
function bar({ count, extra }) {
  const full = Math.max(FULL_BAR, count);
  return h("i", { style: { "--trees": (count - extra) / full, "--share": count / full } });
}

/** How many sun positions are still to come, this round's included; six at most. */
export const sunsLeft = (/** @type {Scene} */ { game, position }) =>
  Math.min(6, position.rounds + Number(game.rules.last_light) - game.round + 1);

/** @type {(scene: Scene, ahead: number) => string} */
export function sunName({ game, position }, ahead) {
  const round = game.round + ahead;
  return round > position.rounds ? t("dial.last") : t("game.round", { round });
}

/** What this round's sun gave. A lesson starts with no log, and there the forest tells. */
function gainNow(/** @type {Scene} */ scene, /** @type {number} */ seat) {
  const dawn = scene.plan?.dawn ?? scene.log.filter(({ light }) => light).at(-1);
  return dawn ? gainsOf(dawn)[seat] : gainUnder(scene, seat, scene.game.sun);
}

/** @type {(scene: Scene, keep: import("../browser/dom.js").Keep, look: (ahead: number) => void) => HTMLElement[]} */
export function dial(scene, keep, look) {
  const { game, position, choice } = scene;
  const seat = seatInFocus(scene);
  const { name: whose, short = whose } = scene.seats[seat];
  const title = keep("dial-name", short, () =>
    h("p", { class: "dial-name" }, t("dial.for"), h("bdi", { class: "truncate" }, short)),
  );
  const stops = times(6, (ahead) => {
    const sun = (game.sun + ahead) % 6;
    const comes = ahead < sunsLeft(scene);
    const past = ahead === 0 && game.phase !== "setup";
    const now = past ? gainNow(scene, seat) : gainUnder(scene, seat, sun);
    const then = past || !choice?.offer ? now : gainUnder(scene, seat, sun, choice.offer);
    const round = game.round + ahead;
    const name = past
      ? t("dial.now")
      : round > position.rounds
        ? t("dial.end")
        : t("dial.round", { round });
    const values = { when: sunName(scene, ahead), name: whose, count: then.count };
    const label = comes ? withParts(t("dial.label", values), then) : t("dial.never");
    const shown = ahead === scene.ahead;
    return keep(`sun-${ahead}`, [sun, name, label, shown, now], () =>
      actionButton(
        `sun-${ahead}`,
        comes && (() => look(shown ? 0 : ahead)),
        {
          class: "dial-stop",
          "aria-pressed": shown,
          title: label,
        },
        spoken(label),
        h("span", { class: "dial-when", "aria-hidden": true }, comes ? name : "–"),
        compass(sun),
        comes && h("b", { class: trend(now.count, then.count), "aria-hidden": true }, earned(then)),
        comes && bar(then),
      ),
    );
  });
  return [title, ...stops];
}

/** The round and the revolution. */
export function calendar(/** @type {Scene} */ { game, position, ahead, plan }) {
  const { rounds, revolution } = position;
  const { revolutions } = game.rules;
  const text = t("game.revolution", { revolution, revolutions });
  return h(
    "p",
    { class: `calendar ${position.next_leader === null ? "last" : ""}` },
    h(
      "span",
      { class: "calendar-word" },
      t(game.round === rounds ? "game.last" : "game.round.word"),
    ),
    " ",
    h("span", { class: "calendar-round" }, h("b", null, game.round), `/${rounds}`),
    h(
      "span",
      { class: "revolutions", role: "img", "aria-label": text, title: text },
      times(revolutions, (index) => {
        const done = Math.max(0, Math.min(6, game.round - index * 6));
        return h("i", { style: { "--done": `${done * 60}deg` } });
      }),
    ),
    h("span", { class: "calendar-revolution", "aria-hidden": true }, text),
    (plan || ahead > 0) && h("span", { class: "chip gold" }, t(plan ? "act.plan" : "game.ahead")),
  );
}
