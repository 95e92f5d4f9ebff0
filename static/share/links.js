/** Links for other people: their address, copying, sharing and QR codes. */

import { api } from "../api/http.js";
import { h, svg, topLayer } from "../browser/dom.js";
import { language, root } from "../browser/site.js";
import { getSite } from "../guests/guest.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * The address at which others reach this site. The host may be on localhost.
 * @returns {Promise<{base: string, onlyHere: boolean}>}
 */
export async function publicAddress() {
  const site = await getSite();
  const local = LOOPBACK.test(location.hostname);
  const better = site.public_url ?? (local ? site.network_url : null);
  return { base: better?.replace(/\/$/, "") ?? location.origin + root, onlyHere: local && !better };
}

/** For a link that is posted in a chat, whose preview is then in the sender's language. */
export const PREVIEW = language === "en" ? "" : `?lang=${language}`;

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API.
    if (!copyBySelection(text)) return toast(t("share.copy_failed"), "error");
  }
  toast(t("share.copied"));
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "visually-hidden", readonly: true }, text);
  topLayer().append(holder);
  holder.select();
  holder.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * The link itself, with its buttons.
 * @param {{url: string, label: string, copyLabel: string, text?: string, kind?: string}} link
 *   With `text`, it can also be sent through the device's share sheet.
 */
export function linkBox({ url, label, copyLabel, text, kind }) {
  // Closing the share sheet rejects, and is no fault.
  const share = () => navigator.share({ url, text }).catch(() => {});
  const shown = { class: "input", readonly: true, value: url, "aria-label": label };
  return h(
    "div",
    { class: "link-box" },
    h("input", { ...shown, onfocus: (event) => event.target.select() }),
    button(copyLabel, () => copy(url), { kind, icon: "copy" }),
    text && "share" in navigator && button(t("share.share"), share, { icon: "share" }),
  );
}

const QUIET_ZONE = 4;

/**
 * @param {string} text
 * @param {string} label
 */
export async function qrCode(text, label) {
  const { rows } = await api("POST", "/qr", { text });
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: run, index }) => `M${index} ${y}h${run.length}v1h-${run.length}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": label, "data-own": true };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
