/** People, groups and tables, and what the operator can do to each. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { dayOf } from "../i18n/dates.js";
import { listOf, t } from "../i18n/translate.js";
import { isolate, shownName } from "../seats/names.js";
import { openLink } from "../settings/device-link.js";
import { signIn } from "../settings/sign-in.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { segmented, toggle } from "../ui/forms.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { aboutPerson, card, row } from "./parts.js";
import { openMessage } from "./returns.js";
import { findPeople, searchBox } from "./search.js";

/** @typedef {import("./feed.js").AdminFeed} AdminFeed */
/** @typedef {import("../api/types.js").Schemas} Schemas */
/** @typedef {"people" | "groups" | "tables"} Kind */

/**
 * A dialog about one thing, whose last row deletes it, after a question.
 * @param {AdminFeed} feed
 * @param {{kind: Kind, name: string, content: HTMLElement[]}} thing
 * @param {() => Promise<unknown>} remove
 */
function openThing(feed, { kind, name, content }, remove) {
  async function ask() {
    const [title, text] = [t(`admin.delete_title.${kind}`, { name }), t(`admin.delete.${kind}`)];
    if (!(await confirmDialog({ title, text, confirm: t("admin.delete"), danger: true }))) return;
    dialog.close();
    await feed.change(remove().then(() => toast(t("admin.deleted"))));
  }
  const parting = row(t("admin.delete"), "", ask, { icon: "close" });
  const dialog = openDialog({
    title: name,
    content: [content, h("div", { class: "rows parting" }, parting)],
  });
}

/** @type {(feed: AdminFeed, person: Schemas["KnownPerson"]) => void} */
function openPerson(feed, person) {
  const name = isolate(person.name);
  const make = () => api("POST", `/admin/guests/${person.id}/link`);
  const [title, text] = [t("admin.link"), t("admin.link_text", { name })];
  const link = () => openLink({ title, text, warning: t("admin.link_warning"), make });
  const become = () => make().then(signIn).catch(toastRefusal);

  async function lockOut() {
    const [title, text] = [t("admin.lock_out"), t("admin.lock_out_text", { name })];
    if (!(await confirmDialog({ title, text, confirm: title, danger: true }))) return;
    const done = () => toast(t("admin.locked_out", { name }));
    await feed.change(api("DELETE", `/admin/guests/${person.id}/devices`).then(done));
  }

  const content = [
    h("p", { class: "soft" }, aboutPerson(person)),
    h(
      "div",
      { class: "rows" },
      row(title, t("admin.link_help"), link, { icon: "key" }),
      row(t("admin.is_me"), t("admin.is_me_help", { name }), become, { icon: "device" }),
      row(t("admin.lock_out"), t("admin.lock_out_help"), lockOut, { icon: "leave" }),
    ),
  ];
  const remove = () => api("DELETE", `/admin/guests/${person.id}`);
  openThing(feed, { kind: "people", name, content }, remove);
}

/** @type {(feed: AdminFeed, group: Schemas["FoundGroup"]) => void} */
function openGroup(feed, group) {
  const admins = h("div", { class: "admin-admins" });

  /** @type {(member: Schemas["FoundMember"], admin: boolean) => Promise<void>} */
  async function appoint(member, admin) {
    const path = /** @type {const} */ (`/admin/groups/${group.id}/members/${member.guest}`);
    await feed.change(api("PATCH", path, { admin }).then((role) => Object.assign(member, role)));
    draw();
  }
  const draw = () =>
    render(
      admins,
      group.members
        .filter(({ keeper }) => !keeper)
        .map((each) => toggle(isolate(each.name), "", each.admin, (on) => appoint(each, on))),
    );

  draw();
  const message = row(
    t("admin.message"),
    t("admin.message_when"),
    () => openMessage(feed, [group]),
    {
      icon: "chat",
    },
  );
  const content = [h("h3", null, t("admin.admins")), admins, h("div", { class: "rows" }, message)];
  const remove = () => api("DELETE", `/admin/groups/${group.id}`);
  openThing(feed, { kind: "groups", name: isolate(group.name), content }, remove);
}

/** @type {(feed: AdminFeed) => import("./search.js").Find} */
const findGroups = (feed) => async (query) => {
  const { groups, more } = await api("GET", `/admin/groups?search=${query}`);
  const rows = groups.map((group) => {
    const detail = t("group.member_count", { count: group.members.length });
    const open = () => openGroup(feed, group);
    return row(h("bdi", null, group.name), detail, open, { "data-key": group.id });
  });
  return { rows, more };
};

/** @type {(feed: AdminFeed) => import("./search.js").Find} */
const findTables = (feed) => async (query) => {
  const { tables, more } = await api("GET", `/admin/tables?search=${query}`);
  const rows = tables.map(({ id, status, updated, players }) => {
    const name = listOf(players.map(shownName).map(isolate)) || t("admin.nobody");
    const detail = t(`admin.table.${status}`, { day: dayOf(updated) });
    const content = [h("p", null, name), h("p", { class: "soft" }, detail)];
    const remove = () => api("DELETE", `/admin/tables/${id}`);
    const open = () =>
      openThing(feed, { kind: "tables", name: t("admin.a_table"), content }, remove);
    return row(name, detail, open, { "data-key": id });
  });
  return { rows, more };
};

/**
 * @param {AdminFeed} feed
 * @param {() => void} redraw
 */
export function directoryCard(feed, redraw) {
  const finders = {
    people: findPeople((person) => openPerson(feed, person)),
    groups: findGroups(feed),
    tables: findTables(feed),
  };
  let [kind, changes] = [/** @type {Kind} */ ("people"), feed.changes];
  const box = searchBox(() => finders[kind]);
  const kinds = /** @type {Kind[]} */ (Object.keys(finders));

  /** @param {Kind} chosen */
  function choose(chosen) {
    kind = chosen;
    box.search();
    redraw();
  }

  return () => {
    if (changes !== feed.changes) box.search();
    changes = feed.changes;
    /** @type {[Kind, string][]} */
    const choices = kinds.map((each) => [each, t(`admin.kind.${each}`)]);
    const tabs = segmented(t("admin.look_for"), choices, kind, choose);
    return card("directory", t("admin.directory"), tabs, box.element);
  };
}
