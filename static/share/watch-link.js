/** The link for spectators, worded so that nobody takes it for an invitation. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { linkBox, PREVIEW, publicAddress } from "./links.js";

/** @param {string} id  the table's */
export async function watchLink(id) {
  const { base } = await publicAddress();
  return h(
    "div",
    { class: "stack", "data-own": true },
    h("p", { class: "soft" }, t("share.watch_text")),
    linkBox({
      url: `${base}/t/${id}${PREVIEW}`,
      label: t("share.watch_link"),
      copyLabel: t("share.copy_watch"),
      text: t("share.watch_message"),
    }),
  );
}
