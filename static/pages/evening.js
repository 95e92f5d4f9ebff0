/** An evening, for anyone who has its link. */

import { api, isRefusal, retryLoad } from "../api/http.js";
import { h } from "../browser/dom.js";
import { onBigScreen } from "../browser/site.js";
import { followEvening, pauseUntilSeen } from "../evening/follow.js";
import { showEvening } from "../evening/page.js";
import { refusalText, t } from "../i18n/translate.js";
import { homeLink, showNotice } from "../layout/notice.js";
import { sitePage } from "../layout/site-page.js";
import { stayAwake } from "../watch/big-screen.js";

/** @type {(body: HTMLElement, id: string) => Promise<void>} */
export async function show(body, id) {
  const main = onBigScreen
    ? body.appendChild(h("main", { class: "evening-screen" }))
    : sitePage(body);
  if (onBigScreen) stayAwake();

  async function follow() {
    const first = await retryLoad(() => api("GET", `/evenings/${id}`));
    showEvening(main, first);
    if (first.ended) return;
    await pauseUntilSeen();
    await followEvening(id, (evening) => showEvening(main, evening));
  }

  // Not awaited, as it lasts all evening.
  follow().catch((error) => {
    if (!isRefusal(error)) throw error;
    showNotice(main, t("evening.gone"), refusalText(error), homeLink("primary"));
  });
}
