/** The invite, as a link, a code and a QR code. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { isHost, isSeated } from "../seats/roles.js";
import { copy, linkBox, PREVIEW, publicAddress, qrCode } from "../share/links.js";
import { watchLink } from "../share/watch-link.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { keepDrawn } from "../ui/table-binding.js";
import { toastRefusal } from "../ui/toast.js";

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {AbortSignal} signal
 */
export function inviteCard(connection, signal) {
  const card = h("div", { class: "lobby-invite card stack", "data-own": true });
  /** @type {{code: string, url: string, onlyHere: boolean, watch: HTMLElement} | null} */
  let invite = null;
  let latest = 0;

  /** The invite is no part of the view, and a removal renews it, so every change asks again. */
  async function refresh() {
    const mine = ++latest;
    if (signal.aborted || !isSeated(connection)) return;
    const request = async () =>
      mine === latest && !signal.aborted
        ? Promise.all([
            api("GET", `/tables/${connection.id}/invite`),
            publicAddress(),
            invite?.watch ?? watchLink(connection.id),
          ])
        : null;
    try {
      const answers = await retryLoad(request);
      if (!answers || mine !== latest) return;
      const [{ invite: code }, { base, onlyHere }, watch] = answers;
      invite = { code, url: `${base}/join/${code}${PREVIEW}`, onlyHere, watch };
      redraw();
    } catch (error) {
      // The seat was lost meanwhile, which the next view shows.
      if (!isRefusal(error)) throw error;
    }
  }

  /** @param {{code: string, url: string}} invite */
  async function showQr({ code, url }) {
    const content = [
      await qrCode(url, t("invite.qr_label")),
      h("p", { class: "invite-code" }, code),
      h("p", { class: "soft" }, t("invite.qr_text")),
    ];
    signal.addEventListener(
      "abort",
      openDialog({ title: t("invite.qr_title"), content, className: "qr-dialog" }).close,
    );
  }

  function draw() {
    const { options } = connection.view;
    const heading = h("h2", null, t("invite.title"));
    card.classList.toggle("first", isHost(connection));
    if (!invite) return [heading, h("span", { class: "dots" })];
    const current = invite;
    const { code, url, onlyHere, watch } = invite;
    const link = {
      url,
      label: t("invite.link"),
      copyLabel: t("invite.copy"),
      text: t("invite.message"),
    };
    return [
      heading,
      h("p", { class: "soft" }, t("invite.text")),
      linkBox({ ...link, kind: "gold" }),
      h(
        "div",
        { class: "invite-other" },
        h(
          "button",
          { class: "invite-code-button", title: t("invite.copy_code"), onclick: () => copy(code) },
          h("span", { class: "soft small" }, t("invite.code")),
          h("span", { class: "invite-code" }, code),
        ),
        button(t("invite.qr"), () => showQr(current).catch(toastRefusal), { icon: "qr" }),
      ),
      onlyHere && h("p", { class: "note", "data-key": "note" }, t("share.only_here")),
      options.spectators &&
        h(
          "details",
          { class: "fold invite-watch" },
          h("summary", null, icon("eye"), t("invite.watch")),
          watch,
        ),
    ];
  }

  const redraw = keepDrawn(connection, card, draw, signal);
  connection.on("view", refresh, { signal });
  refresh();
  return card;
}
