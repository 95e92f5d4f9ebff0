/** For a group's only admin who has no way back in: what to do before this browser forgets them. */

import { isRefusal } from "../api/http.js";
import { h } from "../browser/dom.js";
import { recall, remember } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { openRecovery } from "../settings/recovery.js";
import { waysBackIn } from "../settings/ways-back-in.js";
import { button } from "../ui/controls.js";
import { toastRefusal } from "../ui/toast.js";

/**
 * @param {import("./feed.js").GroupFeed} feed
 * @param {() => void} redraw
 */
export function soleAdminAdvice(feed, redraw) {
  /** @type {boolean | undefined} */
  let atRisk;

  async function look() {
    atRisk = false;
    try {
      atRisk = !(await waysBackIn()).any;
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    redraw();
  }

  function dismiss() {
    remember("admin.advised", true);
    atRisk = false;
    redraw();
  }

  async function getKey() {
    await openRecovery().then(dismiss, toastRefusal);
  }

  return () => {
    const people = feed.group.members.filter(({ keeper }) => !keeper);
    const alone = people.every(({ guest, admin }) => admin === (guest === feed.me));
    if (!alone || people.length < 2 || recall("admin.advised", false)) return null;
    if (atRisk === undefined) look();
    if (!atRisk) return null;
    return h(
      "div",
      { class: "note stack", "data-key": "advice" },
      h("p", null, t("members.sole_admin")),
      h(
        "div",
        { class: "cluster" },
        button(t("offer.accept"), getKey, { icon: "key" }),
        button(t("offer.decline"), dismiss, { kind: "quiet" }),
      ),
    );
  };
}
