/** Making a group from the home page. */

import { becomeGuest, currentGuest, nameField, offeredName } from "../guests/guest.js";
import { createAndGo } from "../guests/open-table.js";
import { t } from "../i18n/translate.js";
import { textInput } from "../ui/controls.js";
import { field } from "../ui/forms.js";
import { promptDialog } from "../ui/prompt-dialog.js";
import { goToGroup } from "./address.js";

export async function openMakeGroup() {
  const guest = await currentGuest();
  const known = offeredName(guest?.name);
  await promptDialog({
    title: t("group.make"),
    text: t("group.make_text"),
    fields: [
      field(t("group.name"), textInput("group", { placeholder: t("group.name_example") })),
      !known && nameField(),
    ],
    confirm: t("group.make_confirm"),
    async submit({ group, name = known }) {
      await becomeGuest(name);
      await createAndGo((send) => send("POST", "/groups", { name: group }), goToGroup);
    },
  });
}
