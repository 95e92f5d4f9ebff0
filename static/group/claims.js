/** For admins: people who say that they are a member who has lost everything. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { lookAlike } from "../seats/look-alike.js";
import { isolate } from "../seats/names.js";
import { button, select } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { field } from "../ui/forms.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { labelOf } from "./labels.js";

/** @param {import("./feed.js").GroupFeed} feed */
export function claimCards(feed) {
  /** Whose place has been picked, by asker. @type {Map<string, string>} */
  const picked = new Map();

  /** @type {(asker: string, member: string | null) => Promise<void>} */
  async function answer(asker, member) {
    await api("POST", `/groups/${feed.id}/claims/${asker}`, { member }).catch(toastRefusal);
    await feed.refresh();
  }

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

  return () => feed.group.claims.filter(({ guest }) => guest !== feed.me).map(claim);
}
