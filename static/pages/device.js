/** The far end of a device link. */

import { api, isRefusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { form, formError, submitButton } from "../lib/forms.js";
import { sitePage } from "../lib/frame.js";
import { currentGuest } from "../lib/guest.js";
import { t, useMessages } from "../lib/i18n.js";
import { isolate } from "../lib/names.js";
import { homeLink, showNotice } from "../lib/notice.js";
import { remember } from "../lib/settings.js";
import { root, tablePath } from "../lib/site.js";

/** @param {HTMLElement} body */
export async function show(body) {
  const [secret, table] = location.hash.slice(1).split("&");
  addEventListener("hashchange", () => location.reload());
  const [guest] = await Promise.all([currentGuest().catch(() => null), useMessages("join")]);
  const main = await sitePage(body);
  const spent = () => showNotice(main, t("arrive.spent"), t("arrive.spent_text"), homeLink());
  if (!secret) return spent();

  // Only on a click: the link works once, and it replaces whoever this browser was.
  async function redeem() {
    try {
      const answer = await api("POST", "/links", { secret });
      remember("push.renewed", null, "sessionStorage");
      const id = answer.table ?? table;
      location.replace(id ? tablePath(encodeURIComponent(id)) : `${root}/`);
    } catch (error) {
      if (!isRefusal(error, "unknown_link")) throw error;
      await spent();
    }
  }

  await showNotice(
    main,
    t("arrive.title"),
    t("arrive.text"),
    guest && h("p", { class: "note" }, t("arrive.replaces", { name: isolate(guest.name) })),
    form(redeem, formError(), submitButton(t("arrive.confirm"), "primary large")),
  );
}
