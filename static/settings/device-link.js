/** A link that brings this guest to another device. */

import { api } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { linkBox, publicAddress, qrCode } from "../share/links.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toastRefusal } from "../ui/toast.js";

/** @param {string} [table]  where the other device should land */
export async function openDeviceLink(table) {
  const dialog = openDialog({ title: t("device.open") });

  async function draw() {
    const [{ secret }, { base, onlyHere }] = await Promise.all([
      api("POST", "/me/links"),
      publicAddress(),
    ]);
    const url = `${base}/device#${secret}${table ? `&${table}` : ""}`;
    render(
      dialog.body,
      h("p", null, t("device.how")),
      await qrCode(url, t("device.qr")),
      linkBox({ url, label: t("device.link"), copyLabel: t("share.copy") }),
      h("p", { class: "note" }, t("device.warning")),
      onlyHere && h("p", { class: "note" }, t("share.only_here")),
      button(t("device.renew"), () => draw().catch(toastRefusal), { kind: "quiet" }),
    );
  }

  await draw().catch((error) => {
    dialog.close();
    toastRefusal(error);
  });
}
