/** The part of the settings that is about the person, not the browser. */

import { h } from "../browser/dom.js";
import { passkeysWork } from "../guests/passkey-support.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";
import { openDeviceLink } from "./device-link.js";
import { openDevices } from "./devices.js";
import { deleteMe, downloadGames, rename } from "./profile.js";
import { openRecovery } from "./recovery.js";
import { signInWithPasskey } from "./sign-in.js";
import { openTreeChoice } from "./tree.js";

/**
 * @param {import("../api/types.js").Site} site
 * @param {object} settings
 * @param {import("../ui/dialog.js").Dialog} settings.dialog
 * @param {() => unknown} settings.renamed
 * @param {string} [settings.table]  where a device link or a sign-in should lead
 */
export function youSection(site, { dialog, renamed, table }) {
  const { guest } = site;

  /**
   * @param {import("../ui/icons.js").IconName} icon
   * @param {string} label
   * @param {string} help
   * @param {() => unknown} work
   */
  function row(icon, label, help, work) {
    const explained = () => Promise.resolve(work()).catch(toastRefusal);
    const words = h("span", null, label, help && h("small", null, help));
    return button(words, () => attempt(dialog.body, explained), { kind: "row", icon });
  }

  const passkey =
    passkeysWork(site) &&
    row("key", t("passkey.sign_in"), guest ? t("you.passkey_help") : "", () =>
      signInWithPasskey(table),
    );
  if (!guest) return passkey && h("div", { class: "rows" }, passkey);

  return h(
    "section",
    { class: "stack you", "data-key": "you" },
    h("h3", null, t("you.title", { name: isolate(guest.name) })),
    h(
      "div",
      { class: "rows" },
      row(
        "key",
        t("recovery.title"),
        t(passkeysWork(site) ? "recovery.both" : "recovery.key_only"),
        openRecovery,
      ),
      row("qr", t("device.open"), "", async () => {
        dialog.close();
        await openDeviceLink(table);
      }),
      row("device", t("devices.title"), "", openDevices),
      row("pencil", t("you.rename"), "", async () => (await rename(guest)) && renamed()),
      row("sprout", t("you.tree"), "", openTreeChoice),
      row("download", t("you.download"), t("you.download_help"), downloadGames),
      passkey,
    ),
    h(
      "div",
      { class: "rows parting" },
      row("close", t("you.delete"), "", () => deleteMe(guest)),
    ),
  );
}
