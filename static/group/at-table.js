/** A table's group, seen from the table: the way back to it, joining it, or making one. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { isSeated } from "../seats/roles.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { keepDrawn } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";
import { goToGroup, groupPath } from "./address.js";
import { characters } from "./labels.js";

/** @typedef {import("../net/connection.js").TableConnection} TableConnection */
/** @typedef {import("../api/types.js").Schemas["NamedGroup"]} NamedGroup */

const MAX_NAME = 60;

/**
 * The table's group, if this person is a member or may join.
 * @param {TableConnection} connection
 */
async function groupOf({ id, me, view }) {
  if (!me || !view.group_status) return null;
  try {
    return (await retryLoad(() => api("GET", `/tables/${id}/group`))).group;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return null;
  }
}

/** @param {NamedGroup} group */
const groupLink = ({ id, name }) =>
  h(
    "a",
    { class: "button quiet group-link", href: groupPath(id) },
    icon("people"),
    h("span", { class: "truncate" }, t("group_table.back", { name: isolate(name) })),
  );

/** For a lobby: the way to its group, or null for anyone but a member. */
export async function memberLink(/** @type {TableConnection} */ connection) {
  const group = await groupOf(connection);
  const link = group?.member ? groupLink(group) : null;
  link?.toggleAttribute("data-own");
  return link;
}

/**
 * For a game: tells a member which group it is in, and again whenever that changes.
 * @param {TableConnection} connection
 * @param {(group: NamedGroup | null) => unknown} tell
 */
export function followOwnGroup(connection, tell) {
  let known = "";
  async function look() {
    const { me, view } = connection;
    const key = `${me} ${view.group_status}`;
    if (!view.game || key === known) return;
    known = key;
    const group = await groupOf(connection);
    if (key === known) tell(group?.member ? group : null);
  }
  connection.on("view", look);
  look();
}

/** It is named after its players, until an admin thinks of something better. */
function nameFor(/** @type {import("../api/types.js").Seat[]} */ people) {
  const letters = characters(listOf(people.map(({ name }) => name)));
  return (letters.length > MAX_NAME ? [...letters.slice(0, MAX_NAME - 1), "…"] : letters).join("");
}

/**
 * At most one button, for a finished game's results. It keeps itself current.
 * @param {TableConnection} connection
 */
export function groupOffer(connection) {
  const { id } = connection;
  const panel = h("div", { "data-own": true, style: { display: "contents" } });
  /** @type {NamedGroup | null} */
  let group = null;

  async function look() {
    group = await groupOf(connection);
    redraw();
  }

  /** @type {(label: string, request: () => Promise<{id: string}>, kind: string) => HTMLElement} */
  function offer(label, request, kind) {
    async function accept() {
      await request().then((made) => goToGroup(made.id), toastRefusal);
      await look();
    }
    return button(h("span", { class: "truncate" }, label), accept, { kind, icon: "people" });
  }

  function draw() {
    const { seats, origin, group_status: status } = connection.view;
    if (group?.member) return groupLink(group);
    if (group) {
      const label = t("group_table.join", { name: isolate(group.name) });
      return offer(label, () => api("POST", `/tables/${id}/group`), "");
    }
    const people = seats.filter(({ own }) => own);
    if (status || origin === "record" || people.length < 2 || !isSeated(connection)) return null;
    const make = () => api("POST", "/groups", { name: nameFor(people), table: id });
    return offer(t("group_table.make"), make, "quiet");
  }

  /** @type {() => unknown} */
  const redraw = keepDrawn(connection, panel, draw);
  connection.on("view", ({ view, previous }) => {
    if (view.group_status !== previous?.group_status) look();
  });
  look();
  return panel;
}
