// A link to a position, which others must be able to open.

import { api, apiWith } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { newId } from "../net/outbox.js";
import { copy, linkBox, PREVIEW, publicAddress } from "../share/links.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toastRefusal } from "../ui/toast.js";

/** @type {(connection: import("../net/connection.js").TableConnection, ply: number) => Promise<void>} */
export async function copyPositionLink({ id, view }, ply) {
  const { base } = await publicAddress();
  const linkTo = (/** @type {string} */ table) => `${base}/t/${table}${PREVIEW}#ply=${ply}`;
  if (view.options.spectators) return copy(linkTo(id));

  const send = apiWith({ "Idempotency-Key": newId() });
  async function shareCopy() {
    const record = await api("GET", `/tables/${id}/record`);
    const url = linkTo((await send("POST", "/records", record)).id);
    const box = linkBox({
      url,
      label: t("replay.closed.link"),
      copyLabel: t("replay.closed.copy"),
      kind: "primary",
    });
    body.replaceChildren(h("p", null, t("replay.closed.made")), box);
    box.querySelector("button")?.focus();
  }
  function copyForPlayers() {
    close();
    return copy(linkTo(id));
  }
  const { body, close } = openDialog({
    title: t("replay.closed"),
    content: [
      h("p", null, t("replay.closed.text")),
      button(t("replay.closed.players"), copyForPlayers, { icon: "copy" }),
      button(t("replay.closed.anyone"), () => shareCopy().catch(toastRefusal), { icon: "share" }),
    ],
  });
}
