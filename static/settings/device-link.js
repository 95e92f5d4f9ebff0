/** A link that brings this guest to another device. */

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { t, useMessages } from "../lib/i18n.js";
import { linkBox, publicAddress, qrCode, shareReady } from "../lib/share.js";
import { toastRefusal } from "../lib/toast.js";

/** @param {string} [table]  where the other device should land */
export async function openDeviceLink(table) {
  await Promise.all([shareReady, useMessages("settings")]);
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
