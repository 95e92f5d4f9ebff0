/** What a player is offered once, and one thing at a time: notifications, and a way back in. */

import { h } from "../browser/dom.js";
import { recall, remember } from "../browser/storage.js";
import { t } from "../i18n/translate.js";
import { isSeated } from "../seats/roles.js";
import { openHomeScreenSteps } from "../settings/home-screen.js";
import { enablePush, pushState } from "../settings/push.js";
import { openRecovery } from "../settings/recovery.js";
import { waysBackIn } from "../settings/ways-back-in.js";
import { button } from "../ui/controls.js";
import { toast, toastRefusal } from "../ui/toast.js";

/** @typedef {import("./banners.js").ShowOffer} ShowOffer */

/**
 * @param {import("../net/connection.js").TableConnection} connection
 * @param {ShowOffer} show
 */
export async function makeOffers(connection, show) {
  let busy = false;
  // Whoever has just answered one question is not asked the lesser one on the same visit.
  let askedOfPush = false;

  async function consider() {
    if (busy || !isSeated(connection)) return;
    busy = true;
    const { status, options } = connection.view;
    const slow = options.pace.kind === "slow";
    const notifies = slow || (options.pace.kind === "untimed" && hasCompany(connection));
    const wantsPush = notifies && status === "playing" && !recall("push.offered", false);
    const push = wantsPush && (await pushState());
    if (push === "off" || push === "needs_home_screen") {
      askedOfPush = true;
      await offerPush(show, slow, push === "off");
    } else if (!askedOfPush && (slow || status === "finished") && (await hasNoWayBack())) {
      await offerRecovery(show, status === "finished");
    }
    busy = false;
    if (connection.view.status !== status) await consider();
  }

  connection.on("view", consider);
  await consider();
}

/** @param {import("../net/connection.js").TableConnection} connection */
const hasCompany = ({ view, me }) => view.seats.some(({ guest }) => guest && guest !== me);

/**
 * @param {ShowOffer} show
 * @param {boolean} slow
 * @param {boolean} possible  false on an iPhone, until the site is on its home screen
 */
async function offerPush(show, slow, possible) {
  const accept = () => enablePush().then(() => toast(t("push.enabled")), toastRefusal);
  const text = t(slow ? "push.offer" : "push.offer_untimed");
  await (possible
    ? banner(show, t("push.label"), text, [t("push.accept"), "bell", accept])
    : banner(show, t("push.label"), t("push.offer_iphone"), [
        t("push.how"),
        "bell",
        openHomeScreenSteps,
      ]));
  remember("push.offered", true);
}

/** True at most once in a browser. */
async function hasNoWayBack() {
  if (recall("recovery.offered", false)) return false;
  const ways = await waysBackIn().catch(() => null);
  if (!ways) return false;
  remember("recovery.offered", true);
  return !ways.any;
}

/**
 * @param {ShowOffer} show
 * @param {boolean} finished
 */
function offerRecovery(show, finished) {
  async function accept() {
    await openRecovery().catch(toastRefusal);
  }
  const text = t(finished ? "offer.keep_games" : "offer.keep_seat");
  return banner(show, t("offer.label"), text, [t("offer.accept"), "key", accept]);
}

/**
 * It waits behind every other notice. Resolves once it is answered.
 * @param {ShowOffer} show
 * @param {string} label
 * @param {string} text
 * @param {[string, import("../ui/icons.js").IconName, () => unknown]} yes
 * @returns {Promise<void>}
 */
function banner(show, label, text, [yes, icon, accept]) {
  return new Promise((resolve) => {
    /** @param {() => unknown} [act]  called within the click, as asking for permission must be */
    const answer = (act) => () => {
      show(null);
      resolve();
      act?.();
    };
    const offer = h(
      "aside",
      { class: "banner", "aria-label": label, "data-key": "offer", "data-own": true },
      h("p", null, text),
      h(
        "div",
        { class: "banner-buttons" },
        button(yes, answer(accept), { kind: "primary", icon }),
        button(t("offer.decline"), answer()),
      ),
    );
    show(offer);
  });
}
