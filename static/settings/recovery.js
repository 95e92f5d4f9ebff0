/** Ways back in: the recovery key, and passkeys. */

import { api, isRefusal, OUTAGES, Refusal } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { saveFile } from "../browser/save-file.js";
import { getSite } from "../guests/guest.js";
import { passkeysWork } from "../guests/passkey-support.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { copy, publicAddress } from "../share/links.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { attempt, formError } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { savePasskey } from "./passkeys.js";
import { dateAndTime, deviceName, itemRow } from "./rows.js";
import { waysBackIn } from "./ways-back-in.js";

/** @typedef {import("../api/types.js").Schemas["Passkey"]} Passkey */

export async function openRecovery() {
  let [ways, site, { base }] = await Promise.all([waysBackIn(), getSite(), publicAddress()]);
  const error = formError();
  error.dataset.own = "";
  const dialog = openDialog({ title: t("recovery.title") });

  /** @param {() => Promise<unknown>} work */
  const change = (work) => () =>
    attempt(dialog.body, async () => {
      await work();
      ways = await waysBackIn();
      draw();
    });

  async function makeKey() {
    // Another tab or device may have made one since this opened.
    const { created } = await api("GET", "/me/recovery");
    const question = { title: t("key.replace_title"), text: t("key.replace_text") };
    if (created && !(await confirmDialog({ ...question, confirm: t("key.replace") }))) return;
    try {
      showKey((await api("POST", "/me/recovery")).key, site.guest?.name ?? "", base);
    } catch (error) {
      throw created && isRefusal(error, ...OUTAGES) ? new Refusal({ code: "key_unsure" }) : error;
    }
  }

  async function addPasskey() {
    if (await savePasskey()) toast(t("passkey.saved"));
  }

  /** @param {Passkey} passkey */
  async function removePasskey(passkey) {
    const text = t("passkey.remove_text", { name: deviceName(passkey) });
    const question = { title: t("passkey.remove_title"), text, confirm: t("passkey.remove") };
    if (await confirmDialog({ ...question, danger: true })) {
      await api("DELETE", `/me/passkeys/${passkey.id}`);
    }
  }

  /** @param {Passkey} passkey */
  function passkeyRow(passkey) {
    const { usable, used, created } = passkey;
    const when = t(used ? "passkey.used" : "passkey.made", { time: dateAndTime(used ?? created) });
    const detail =
      passkey.site === location.hostname
        ? when
        : t(usable ? "passkey.elsewhere" : "passkey.earlier", { site: passkey.site });
    const remove = change(() => removePasskey(passkey));
    return itemRow(passkey, detail, t("passkey.remove"), remove);
  }

  function draw() {
    const { created, passkeys } = ways;
    const made = created ? t("key.made", { time: dateAndTime(created) }) : t("key.help");
    render(
      dialog.body,
      h("p", { class: "soft" }, t("recovery.why")),
      !site.address_lasts && h("p", { class: "note" }, t("recovery.address_changes")),
      error,
      h(
        "section",
        { class: "stack" },
        h("h3", null, t("key.title")),
        h("p", { class: "small" }, made),
        button(t(created ? "key.make_new" : "key.make"), change(makeKey), {
          kind: created ? "" : "primary",
          icon: "key",
        }),
      ),
      (passkeysWork(site) || passkeys.length > 0) &&
        h(
          "section",
          { class: "stack" },
          h("h3", null, t("passkey.title")),
          passkeysWork(site) && h("p", { class: "small" }, t("passkey.help")),
          passkeys.length > 0 && h("ul", { class: "you-list" }, passkeys.map(passkeyRow)),
          passkeysWork(site) && button(t("passkey.save"), change(addPasskey), { icon: "plus" }),
        ),
    );
  }
  draw();
}

/**
 * In a dialog of its own, which opens even if the other was closed while the key was on its way.
 * @param {string} key
 * @param {string} name
 * @param {string} address
 */
function showKey(key, name, address) {
  const [whose, how] = [t("key.of", { name: isolate(name) }), t("key.how", { address })];
  const text = `${whose}\n\n${key}\n\n${how}\n${t("key.secret")}\n`;
  const save = () => saveFile(new Blob([text], { type: "text/plain" }), "photosynthesis-key.txt");
  const groups = (key.match(/\w+-?/g) ?? []).map((group) => h("span", null, group));
  const dialog = openDialog({
    title: t("key.yours"),
    className: "key-sheet",
    content: [
      h("p", { class: "print-only" }, whose),
      h("p", { class: "recovery-key", translate: "no" }, groups),
      h("p", { class: "small" }, how),
      h("p", { class: "note" }, t("key.secret"), " ", h("b", { class: "no-print" }, t("key.once"))),
      h(
        "div",
        { class: "key-actions no-print" },
        button(t("key.save"), save, { icon: "download" }),
        button(t("key.copy"), () => copy(key), { icon: "copy" }),
        button(t("key.print"), () => print(), { icon: "print" }),
      ),
      button(t("key.done"), () => dialog.close(), { kind: "primary no-print" }),
    ],
  });
}
