/** Getting everyone back after a change of address: one message, and a yes for each person. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { listOf, t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { deviceName } from "../settings/rows.js";
import { copy, PREVIEW } from "../share/links.js";
import { button, select } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { field } from "../ui/forms.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { aboutPerson, breakable, card, row } from "./parts.js";
import { findPeople, searchBox } from "./search.js";

/** @typedef {import("./feed.js").AdminFeed} AdminFeed */
/** @typedef {import("../api/types.js").Schemas} Schemas */

const NAMED = 8;

/**
 * @param {AdminFeed} feed
 * @param {{id: string, name: string}[]} groups  to choose from
 */
export function openMessage(feed, groups) {
  const dialog = openDialog({ title: t("admin.message") });
  /** @type {[string, string][]} */
  const choices = groups.map(({ id, name }) => [`/${id}`, name]);
  choices.push(["", t("admin.no_group")]);

  /** @param {string} chosen */
  function draw(chosen) {
    const text = t("admin.message_text", { link: `${feed.address.base}/back${chosen}${PREVIEW}` });
    // Closing the share sheet rejects, and is no fault.
    const share = () => navigator.share({ text }).catch(() => {});
    render(
      dialog.body,
      groups.length > 0 && field(t("admin.message_for"), select(choices, chosen, draw)),
      h("p", { class: "admin-message" }, breakable(text)),
      feed.address.onlyHere && h("p", { class: "note" }, t("share.only_here")),
      button(t("admin.copy_message"), () => copy(text), { kind: "primary", icon: "copy" }),
      "share" in navigator && button(t("share.share"), share, { icon: "share" }),
      h("p", { class: "small soft" }, t("admin.message_help")),
    );
  }
  draw(choices[0][0]);
}

/** @type {(feed: AdminFeed, asker: Schemas["WaitingReturn"]) => HTMLElement} */
function request(feed, asker) {
  const { id, name, code, group, likely } = asker;
  const answer = (/** @type {string | null} */ guest) =>
    api("POST", `/admin/returns/${id}`, { guest });
  const hasTwin = feed.returns.some(
    (other) => other !== asker && likely.length > 0 && other.likely[0]?.id === likely[0].id,
  );

  /** @param {Schemas["KnownPerson"]} person */
  async function letIn(person) {
    const words = { name: isolate(person.name), code, keeper: isolate(person.keeper ?? "") };
    const [title, confirm] = [t("admin.sure", words), t("admin.let_in", words)];
    const doubts = [
      person.keeper && t("admin.is_companion", words),
      person.signed_in && t("admin.is_back", words),
      (hasTwin || person.let_in) && t("admin.asked_twice", words),
    ].filter(Boolean);
    const text = [...doubts, t("admin.compare", words)].join(" ");
    if (doubts.length > 0 && !(await confirmDialog({ title, text, confirm }))) return;
    await feed.change(answer(person.id).then(() => toast(t("admin.is_in", words))));
  }

  function pick() {
    const choose = (/** @type {Schemas["KnownPerson"]} */ person) => {
      dialog.close();
      return letIn(person);
    };
    const { element } = searchBox(() => findPeople(choose));
    const dialog = openDialog({ title: t("admin.who", { name: isolate(name) }), content: element });
  }

  const facts = [deviceName(asker), group && isolate(group)];
  return h(
    "li",
    { class: "stack", "data-key": id },
    h(
      "p",
      null,
      h("b", null, t("admin.asks", { name: isolate(name) })),
      h("br"),
      t("admin.code", { code }),
      h("small", null, facts.filter(Boolean).join(" · ")),
    ),
    likely.map((person) =>
      row(
        t("admin.let_in", { name: isolate(person.name) }),
        aboutPerson(person),
        () => letIn(person),
        { kind: "row admin-yes", icon: "check", "data-key": person.id, "data-means": id },
      ),
    ),
    h(
      "div",
      { class: "cluster" },
      button(likely.length ? t("admin.someone_else") : t("admin.find_them"), pick),
      button(t("claim.refuse"), () => feed.change(answer(null)), { "data-means": id }),
    ),
  );
}

/** @param {AdminFeed} feed */
export function returnsCard(feed) {
  const names = feed.status.left_behind.map(isolate);
  const requests = feed.returns.map((asker) => request(feed, asker));
  if (names.length + requests.length === 0) return null;
  const message = () =>
    api("GET", "/admin/groups").then(({ groups }) => openMessage(feed, groups), toastRefusal);
  const more = names.length > NAMED ? [t("admin.and_more", { count: names.length - NAMED })] : [];
  const who = listOf([...names.slice(0, NAMED), ...more]);
  const stopWaiting = () => feed.change(api("DELETE", "/admin/move"));
  return card(
    "returns",
    t("admin.returns"),
    names.length > 0 && [
      h("p", null, t("admin.left_behind", { who })),
      button(t("admin.message"), message, { kind: requests.length ? "" : "primary", icon: "chat" }),
      h("p", { class: "small soft" }, t("admin.yourself")),
    ],
    requests.length > 0 && h("ul", { class: "admin-lines" }, requests),
    requests.length === 0 && button(t("admin.stop_waiting"), stopWaiting, { kind: "quiet" }),
  );
}
