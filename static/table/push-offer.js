/** In a game of days a turn, offers once to say when it is your turn. */

import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { t, useMessages } from "../lib/i18n.js";
import { remember } from "../lib/settings.js";
import { toast, toastRefusal } from "../lib/toast.js";
import { enablePush, pushState } from "../settings/push.js";

/** @param {HTMLElement} stage */
export async function offerPush(stage) {
  if ((await pushState()) !== "off") return;
  await useMessages("settings");

  function dismiss() {
    remember("push.offered", true);
    offer.remove();
  }

  function accept() {
    dismiss();
    enablePush().then(() => toast(t("push.enabled")), toastRefusal);
  }

  /** @type {HTMLElement} */
  const offer = h(
    "aside",
    { class: "banner", "aria-label": t("push.label") },
    h("p", null, t("push.offer")),
    h(
      "div",
      { class: "cluster" },
      button(t("push.accept"), accept, { kind: "primary", icon: "bell" }),
      button(t("push.decline"), dismiss),
    ),
  );
  stage.prepend(offer);
}
