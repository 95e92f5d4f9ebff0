/** Adding a game that was opened elsewhere to one of its players' groups. */

import { api } from "../api/http.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { attempt, formError } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @param {import("./tables-group.js").TablesGroup} group */
export function addToGroup(group) {
  const { id: table, view } = group.connection;
  const choices = group.found.could_join.map(({ id, name }) => {
    const words = { name: isolate(name) };
    async function add() {
      const { friendly } = await api("POST", `/groups/${id}/games`, { table });
      dialog.close();
      toast(t(friendly ? "adding.done_friendly" : "adding.done", words));
      await group.look();
    }
    const label = h("span", { class: "truncate" }, t("group_table.add", words));
    return button(label, () => attempt(dialog.body, add), { kind: "primary" });
  });
  const text = t(view.status === "lobby" ? "adding.lobby" : "adding.begun");
  const dialog = openDialog({
    title: t("group_table.add_to_one"),
    content: [h("p", null, text), formError(), choices],
  });
}
