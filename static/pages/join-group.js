/** A group's invitation. Chat apps fetch links, so nobody joins until the visitor agrees. */

import { api, isRefusal, OUTAGES, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { goTo, reloadPage } from "../browser/history.js";
import { groupPath } from "../group/address.js";
import { askForPlace } from "../group/outsider.js";
import { becomeGuest, getSite, nameField } from "../guests/guest.js";
import { refusalText, t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { isolate } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { form, formError, submitButton } from "../ui/forms.js";

/**
 * @param {HTMLElement} body
 * @param {string} invite
 */
export async function show(body, invite) {
  const main = sitePage(body);
  try {
    await showInvitation(main, invite);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const retry = button(t("join.retry"), reloadPage, { kind: "primary" });
    if (error.code === "unknown_invite")
      showNotice(main, t("join.unknown"), t("group.unknown_invite"), codeForm(), homeLink("quiet"));
    else showNotice(main, t("group.trouble"), refusalText(error), retry);
  }
}

/** @type {(main: HTMLElement, invite: string) => Promise<void>} */
async function showInvitation(main, invite) {
  const [group, { guest }] = await Promise.all([
    // Too many wrong codes get their own page, as another try would count as one more.
    retryLoad(() => api("GET", `/group-invites/${invite}`), OUTAGES),
    retryLoad(getSite),
  ]);
  const enter = () => goTo(groupPath(group.id), "replace");
  if (group.member) return enter();

  /** @param {Record<string, string>} fields */
  async function join({ name }) {
    await becomeGuest(name);
    await api("POST", `/group-invites/${invite}`);
    await enter();
  }
  const claim = async () => (await askForPlace(group.id, guest?.name)) && enter();
  showNotice(
    main,
    t("group.invited", { name: isolate(group.name) }),
    t("group.invited_text", { count: group.member_count }),
    form(join, nameField(guest?.name), formError(), submitButton(t("group.join"), "primary large")),
    h("div", { class: "notice-links" }, button(t("group.claim"), claim, { kind: "quiet" })),
  );
}
