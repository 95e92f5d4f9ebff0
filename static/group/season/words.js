/** A season in words. */

import { t } from "../../i18n/translate.js";
import { isolate } from "../../seats/names.js";

/** @typedef {import("../../api/types.js").Schemas} Schemas */
/** @typedef {Schemas["SeasonView"]} Season */

/** @param {Pick<Season, "name" | "number">} season */
export const seasonName = ({ name, number }) =>
  name ? isolate(name) : t("season.numbered", { number });

/**
 * Someone who has left since a season's end is still in its table.
 * @type {(feed: import("../feed.js").GroupFeed, guest: string, name: string | null) => import("../labels.js").Label}
 */
export const entrant = (feed, guest, name) =>
  feed.labels.get(guest) ?? {
    name: name ? isolate(name) : t("members.former"),
    initial: "",
    colour: "member-7",
  };

/** How far it has come, and what counts. @param {Season} season */
export function termsText({ stage, played, rounds, best, final, games }) {
  const progress = played
    ? t("season.round_of", { round: played, rounds: rounds ?? 0 })
    : t("season.rounds", { count: rounds ?? 0 });
  return [
    !rounds && t("member.games", { count: games }),
    rounds && (stage === "over" ? t("season.rounds", { count: played }) : progress),
    best && best !== rounds && t("season.best", { count: best }),
    final && t("season.final_of", { count: final }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What someone still needs. @type {(season: Season, row: Schemas["SeasonStanding"]) => string} */
export function outlookText({ final }, { outlook }) {
  if (!outlook) return "";
  const { state, behind, to_be_sure: needed } = outlook;
  const goal = final ? "final" : "title";
  if (state === "sure" || state === "out") return t(`season.${state}_${goal}`);
  return [
    t(`season.${behind || state === "ahead" ? state : "level"}_${goal}`, {
      points: behind,
    }),
    needed !== null && t("season.to_be_sure", { points: needed }),
  ]
    .filter(Boolean)
    .join(" · ");
}
