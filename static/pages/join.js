/** An invitation. Chat apps fetch links, so no seat is taken until the visitor agrees. */

import { api, isRefusal, OUTAGES, retryLoad } from "../api/http.js";
import { goTo } from "../browser/history.js";
import { tablePath } from "../browser/site.js";
import { getSite } from "../guests/guest.js";
import { refusalText, t } from "../i18n/translate.js";
import { codeForm } from "../join/code-form.js";
import { showInvitation } from "../join/invitation.js";
import { rememberInvite } from "../join/invites.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { button } from "../ui/controls.js";

/**
 * @param {HTMLElement} body
 * @param {string} invite
 */
export async function show(body, invite) {
  await look(sitePage(body), invite);
}

/**
 * @param {HTMLElement} main
 * @param {string} invite
 * @returns {Promise<void>}
 */
async function look(main, invite) {
  const again = () => look(main, invite);
  try {
    const [invited, { guest }] = await Promise.all([
      // Too many wrong codes get their own page below, as another try would count as one more.
      retryLoad(() => api("GET", `/invites/${invite}`), OUTAGES),
      retryLoad(getSite),
    ]);
    const table = invited.current ?? invited;
    rememberInvite(table.id, invite);
    if (table.seated) goTo(tablePath(table.id), "replace");
    else showInvitation(main, table, { knownName: guest?.name, again });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code === "unknown_invite") {
      showNotice(main, t("join.unknown"), t("join.unknown_text"), codeForm(), homeLink("quiet"));
    } else {
      const retry = button(t("join.retry"), again, { kind: "primary" });
      showNotice(main, t("join.trouble"), refusalText(error), retry);
    }
  }
}
