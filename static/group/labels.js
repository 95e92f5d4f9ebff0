/** How a group's page tells its members apart: by name, initial and colour. */

import { h } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { lookAlike } from "../seats/look-alike.js";
import { isolate } from "../seats/names.js";

/** @typedef {{name: string, initial: string, colour: string}} Label */

const COLOURS = 8;

/** @param {string} text */
export const characters = (text) =>
  "Segmenter" in Intl
    ? [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment)
    : [...text];

/**
 * By guest. A name that looks like an earlier member's gets a number.
 * @param {{guest: string, name: string}[]} members  in the order that they joined
 * @returns {Map<string, Label>}
 */
export function labelsOf(members) {
  return new Map(
    members.map(({ guest, name }, index) => {
      const earlier = members.slice(0, index).filter((other) => lookAlike(other.name, name)).length;
      const label = {
        name: earlier > 0 ? `${isolate(name)} (${earlier + 1})` : isolate(name),
        initial: characters(name.toLocaleUpperCase())[0],
        colour: `member-${index % COLOURS}`,
      };
      return [guest, label];
    }),
  );
}

/** Standings can be a moment newer than the list of members. @type {Label} */
const UNKNOWN = { name: "…", initial: "", colour: "member-0" };

/** @type {(feed: {labels: Map<string, Label>}, guest: string) => Label} */
export const labelOf = ({ labels }, guest) => labels.get(guest) ?? UNKNOWN;

/** @type {(feed: import("./feed.js").GroupFeed, guests: string[]) => string} */
export const namesOf = (feed, guests) => listOf(guests.map((guest) => labelOf(feed, guest).name));

/** Whose screen a companion plays at. @type {(feed: {labels: Map<string, Label>}, member: {keeper: string | null}) => string | null} */
export const screenNote = (feed, { keeper }) =>
  keeper && t("members.at_screen", { name: labelOf(feed, keeper).name });

/** @param {Label} label */
export const avatar = ({ initial, colour }) =>
  h("span", { class: `avatar ${colour}`, "aria-hidden": true, "data-initial": initial });

/** @param {Label} label */
export const person = (label) =>
  h("span", { class: "person" }, avatar(label), h("span", { class: "truncate" }, label.name));
