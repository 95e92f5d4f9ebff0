/** People who say that they are a member who has lost everything. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { DAY } from "../i18n/dates.js";
import { t } from "../i18n/translate.js";
import { lookAlike } from "../seats/look-alike.js";
import { isolate } from "../seats/names.js";
import { button, select } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { field } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { labelOf } from "./labels.js";

/** @param {import("./feed.js").GroupFeed} feed */
export function claimCards(feed) {
  /** Whose place has been picked, by asker. @type {Map<string, string>} */
  const picked = new Map();

  /** @type {(asker: string, member: string | null) => Promise<void>} */
  const answer = (asker, member) =>
    feed.change(api("POST", `/groups/${feed.id}/claims/${asker}`, { member }));

  /** @param {import("../api/types.js").Schemas["Claimant"]} asker */
  function claim({ guest, name }) {
    const places = feed.group.members.filter((each) => ![guest, feed.me].includes(each.guest));
    const likely = places.find((each) => lookAlike(each.name, name))?.guest ?? "";
    const chosen = () => picked.get(guest) ?? likely;
    async function grant() {
      const member = chosen();
      if (!member) return toast(t("claim.pick"), "error");
      const names = { name: isolate(name), member: labelOf(feed, member).name };
      const words = { title: t("claim.grant"), text: t("claim.grant_text", names) };
      if (await confirmDialog({ ...words, confirm: t("claim.grant") })) await answer(guest, member);
    }
    /** @type {[string, string][]} */
    const choices = places.map((each) => [each.guest, labelOf(feed, each.guest).name]);
    const pick = (/** @type {string} */ member) => picked.set(guest, member);
    return h(
      "div",
      { class: "group-claim card", "data-key": `claim-${guest}` },
      h("p", null, t("claim.asked", { name: isolate(name) })),
      field(t("claim.whose"), select([["", t("claim.pick")], ...choices], chosen(), pick)),
      button(t("claim.grant"), grant, { kind: "primary" }),
      button(t("claim.refuse"), () => answer(guest, null)),
    );
  }

  /** @param {import("../api/types.js").Schemas["AdminClaim"]} asker */
  function adminClaim({ guest, name, asked, agreed, needed, may_agree }) {
    const admin = feed.group.members.find((each) => each.admin);
    // Most askers are no admin. Then the admin answers, and nobody else needs to be asked.
    const likely = admin && (lookAlike(admin.name, name) || feed.evening.time > asked + DAY);
    if (!likely || !may_agree || feed.here.includes(admin.guest)) return null;
    const names = { name: isolate(name), admin: labelOf(feed, admin.guest).name };
    async function agree() {
      const [title, text] = [t("claim.agree", names), t("claim.agree_text", names)];
      if (admin && (await confirmDialog({ title, text, confirm: title })))
        await answer(guest, admin.guest);
    }
    return h(
      "div",
      { class: "group-claim card", "data-key": `claim-${guest}` },
      h("p", null, t("claim.admin_asked", names)),
      h("span", null, t("claim.agreed", { count: agreed.length, needed })),
      !agreed.includes(feed.me) && button(t("claim.agree", names), agree),
    );
  }

  function ownClaim() {
    const state = feed.group.own_claim;
    if (!state) return null;
    const drop = () => feed.change(api("DELETE", `/groups/${feed.id}/claim`));
    return h(
      "div",
      { class: "group-claim card", "data-key": "own-claim" },
      h("p", null, t(`claim.own_${state}`)),
      button(t(state === "waiting" ? "claim.withdraw" : "close"), drop),
    );
  }

  return () => [
    ownClaim(),
    feed.group.claims.filter(({ guest }) => guest !== feed.me).map(claim),
    feed.group.admin_claims.map(adminClaim),
  ];
}
