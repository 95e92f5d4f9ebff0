/** The list of a guest's devices, and signing them out. */

import { api, isRefusal } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { attempt, formError } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { startAfresh } from "./profile.js";
import { openRecovery } from "./recovery.js";
import { dateAndTime, deviceName, itemRow } from "./rows.js";
import { waysBackIn } from "./ways-back-in.js";

/** @typedef {import("../api/types.js").Schemas["Device"]} Device */

/** @param {Device} device */
function detailOf({ current, seen, site, usable }) {
  if (current) return t("devices.this");
  if (!seen) return t("devices.not_seen");
  const time = dateAndTime(seen);
  return site && !usable ? t("devices.seen_at", { time, site }) : t("devices.seen", { time });
}

export async function openDevices() {
  let { devices } = await api("GET", "/me/devices");
  const error = formError();
  error.dataset.own = "";
  const dialog = openDialog({ title: t("devices.title") });

  /** @param {Device} device */
  async function warning(device) {
    if (!device.current) return t("devices.sign_out_other", { name: deviceName(device) });
    // Asked afresh, since a device may have gone while this list was open.
    const [ways, now] = await Promise.all([waysBackIn(), api("GET", "/me/devices")]);
    if (ways.any) return t("devices.sign_out_this");
    // That one may have lost its cookie, which nobody here can tell. So nothing is promised.
    const another = now.devices.some(({ current, usable }) => usable && !current);
    return t(another ? "devices.sign_out_no_key" : "devices.sign_out_last");
  }

  /** @param {Device} device */
  async function signOut(device) {
    const question = { title: t("devices.sign_out_title"), text: await warning(device) };
    if (!(await confirmDialog({ ...question, confirm: t("devices.sign_out"), danger: true })))
      return;
    try {
      await api("DELETE", `/me/devices/${device.id}`);
    } catch (error) {
      // Then it has been done already: from elsewhere, or by a try whose answer was lost.
      if (!isRefusal(error, device.current ? "no_guest" : "unknown_device")) throw error;
    }
    if (device.current) return startAfresh();
    showRest(
      devices.filter((other) => other !== device),
      t("devices.signed_out"),
    );
  }

  async function signOutOthers() {
    const question = { title: t("devices.others_title"), text: t("devices.others_text") };
    if (!(await confirmDialog({ ...question, confirm: t("devices.sign_out"), danger: true })))
      return;
    await api("DELETE", "/me/other-devices");
    showRest(
      devices.filter(({ current }) => current),
      t("devices.others_signed_out"),
    );
  }

  /** @type {(rest: Device[], news: string) => void} */
  function showRest(rest, news) {
    devices = rest;
    draw();
    dialog.body.querySelector("button")?.focus();
    toast(news);
  }

  /** @param {Device} device */
  function row(device) {
    const act = () => attempt(dialog.body, () => signOut(device));
    return itemRow(device, detailOf(device), t("devices.sign_out"), act);
  }

  function draw() {
    render(
      dialog.body,
      h("ul", { class: "you-list" }, devices.map(row)),
      devices.length > 1 &&
        button(t("devices.others"), () => attempt(dialog.body, signOutOthers), {
          icon: "leave",
          "data-key": "others",
        }),
      error,
      h("p", { class: "soft small" }, t("devices.lost")),
      button(t("recovery.title"), () => attempt(dialog.body, openRecovery), { icon: "key" }),
    );
  }
  draw();
}
