/** A group's invite, as a link, a code and a QR code; and the address that its members pin. */

import { api, retryLoad } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { copy, linkBox, PREVIEW, publicAddress, qrCode } from "../share/links.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("./feed.js").GroupFeed} GroupFeed */

/** @param {GroupFeed} feed */
async function renew(feed) {
  const words = { title: t("group.renew"), text: t("group.renew_text") };
  if (!(await confirmDialog({ ...words, confirm: t("group.renew_confirm") }))) return;
  await api("POST", `/groups/${feed.id}/invite`).catch(toastRefusal);
  await feed.refresh();
}

/** @param {GroupFeed} feed */
export async function openInvite(feed) {
  const { base, onlyHere } = await retryLoad(publicAddress);
  const dialog = openDialog({ title: t("group.invite_title"), className: "group-invite" });
  let shown = "";

  async function draw() {
    const code = feed.group.invite;
    if (code === shown) return;
    shown = code;
    const url = `${base}/join-group/${code}${PREVIEW}`;
    const link = { url, label: t("group.invite_link"), text: t("group.invite_message") };
    const picture = h("div", { class: "qr-holder", "data-own": true });
    render(
      dialog.body,
      h("p", { class: "soft" }, t("group.invite_text")),
      linkBox({ ...link, copyLabel: t("share.copy"), kind: "gold" }),
      onlyHere && h("p", { class: "note" }, t("share.only_here")),
      h(
        "div",
        { class: "invite-ways", "data-key": "ways" },
        picture,
        h(
          "button",
          { type: "button", class: "group-code", onclick: () => copy(code) },
          h("span", { class: "soft small" }, t("group.invite_code")),
          h("b", null, code),
        ),
      ),
      h(
        "div",
        { class: "rows", "data-key": "more" },
        button(
          h("span", null, t("group.copy_address"), h("small", null, t("group.address_help"))),
          () => copy(`${base}/g/${feed.id}${PREVIEW}`),
          { kind: "row", icon: "copy" },
        ),
        feed.isAdmin && button(t("group.renew"), () => renew(feed), { kind: "row", icon: "key" }),
      ),
    );
    await qrCode(url, t("group.invite_qr")).then((qr) => picture.append(qr), toastRefusal);
  }
  feed.onChange(draw, dialog.signal);
  await draw();
}
