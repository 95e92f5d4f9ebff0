/** A season's page, under its group's address. */

import { enter } from "../group/enter.js";
import { SeasonFeed } from "../group/season/feed.js";
import { showSeason } from "../group/season/page.js";

/** @param {HTMLElement} body */
export function show(body) {
  const [id, , number] = location.pathname.toLowerCase().split("/").slice(-3);
  return enter(body, id, (me) => new SeasonFeed(id, me, Number(number)), showSeason);
}
