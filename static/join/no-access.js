/** The page shown when a table is gone, or will not let this visitor in. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { goTo, reloadPage } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { getSite } from "../guests/guest.js";
import { refusalText, t } from "../i18n/translate.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { button } from "../ui/controls.js";
import { askSeatFromOutside, currentTable } from "./ask-seat.js";
import { codeForm } from "./code-form.js";
import { showInvitation } from "./invitation.js";

/**
 * A public lobby shows its seats to anyone, though it takes no spectators.
 * @param {string} id
 */
async function listedTable(id) {
  try {
    return await retryLoad(() => api("GET", `/tables/${id}/summary`));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return null;
  }
}

/**
 * @param {HTMLElement} body
 * @param {string} id  the table's
 * @param {string} reason
 */
export async function showNoAccess(body, id, reason) {
  // An earlier game of a run has nothing to show to this visitor, so go on to the current one.
  const current = reason === "spectators_off" && (await currentTable(id));
  if (current && current !== id) return goTo(tablePath(current), "replace");
  const main = sitePage(body);
  const listed = reason === "spectators_off" && (await listedTable(id));
  if (listed) {
    const { guest } = await retryLoad(getSite);
    await showInvitation(main, listed, { knownName: guest?.name, again: () => reloadPage() });
  } else if (reason === "unknown_table") {
    showNotice(main, t("gone.table"), t("gone.table_text"), codeForm(), homeLink("primary"));
  } else if (reason === "removed") {
    showNotice(main, t("gone.removed"), t("gone.removed_text"), homeLink("primary"));
  } else if (reason === "spectators_off") {
    const ask = button(t("seat.lost"), () => askSeatFromOutside(main, id, null));
    showNotice(main, t("gone.private"), t("gone.private_text"), codeForm(), ask, homeLink("quiet"));
  } else {
    const retry = button(t("join.retry"), () => reloadPage(), { kind: "primary" });
    showNotice(main, t("join.trouble"), refusalText({ code: reason }), retry, homeLink("quiet"));
  }
}
