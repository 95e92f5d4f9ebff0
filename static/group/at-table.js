/** A table's group, seen from the table: the way back to it, joining it, or giving it one. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { later } from "../browser/later.js";
import { listOf, t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { toastRefusal } from "../ui/toast.js";
import { goToGroup, groupPath } from "./address.js";
import { characters } from "./labels.js";

/** @typedef {import("./tables-group.js").TablesGroup} TablesGroup */

const MAX_NAME = 60;

/** @param {import("../api/types.js").Schemas["NamedGroup"]} group */
export const groupLink = ({ id, name }) =>
  h(
    "a",
    { class: "button quiet group-link", href: groupPath(id), "data-key": "group" },
    icon("people"),
    h("span", { class: "truncate" }, t("group_table.back", { name: isolate(name) })),
  );

/** @type {(label: string, work: () => unknown, kind: string) => HTMLElement} */
const offer = (label, work, kind) =>
  button(h("span", { class: "truncate" }, label), work, {
    kind,
    icon: "people",
    "data-key": "group",
  });

/** Null unless there is a group to add it to. @param {TablesGroup} group */
export function addLabel({ found: { could_join: groups } }) {
  if (groups.length > 1) return t("group_table.add_to_one");
  return groups[0] ? t("group_table.add", { name: isolate(groups[0].name) }) : null;
}

/** For a member: the way to the table's group, or to put it into theirs. @param {TablesGroup} group */
export function lobbyLink(group) {
  if (group.own) return groupLink(group.own);
  const label = addLabel(group);
  return label && offer(label, async () => (await later()).addToGroup(group), "quiet group-link");
}

/** It is named after its players, until an admin thinks of something better. */
function nameFor(/** @type {import("../api/types.js").Seat[]} */ people) {
  const letters = characters(listOf(people.map(({ name }) => name)));
  return (letters.length > MAX_NAME ? [...letters.slice(0, MAX_NAME - 1), "…"] : letters).join("");
}

/** At most one button, for a finished game's results. @param {TablesGroup} group */
export function groupOffer(group) {
  const { connection, found } = group;
  const { id, view } = connection;
  /** @param {() => Promise<{id: string}>} request */
  const going = (request) => async () => {
    await request().then((made) => goToGroup(made.id), toastRefusal);
    await group.look();
  };
  const link = lobbyLink(group);
  if (link) return link;
  if (found.group) {
    const join = going(() => api("POST", `/tables/${id}/group`));
    return offer(t("group_table.join", { name: isolate(found.group.name) }), join, "");
  }
  const people = view.seats.filter(({ own }) => own);
  const taken = view.group_status && !found.gone;
  if (taken || view.origin === "record" || people.length < 2 || !isSeated(connection)) return null;
  const make = going(() => api("POST", "/groups", { name: nameFor(people), table: id }));
  return offer(t("group_table.make"), make, "quiet");
}
