/** Choosing the tree that tables give someone when it is free. */

import { api } from "../api/http.js";
import { SPECIES, treeIcon } from "../art/trees.js";
import { render } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { openDialog } from "../ui/dialog.js";
import { segmented } from "../ui/forms.js";
import { toastRefusal } from "../ui/toast.js";

/** @typedef {import("../api/types.js").Schemas["Profile"]["species"]} Wish */

/** @type {(chosen: Wish, choose: (species: Wish) => unknown) => HTMLElement} */
export function treePicker(chosen, choose) {
  /** @type {[string, import("../browser/dom.js").Child][]} */
  const trees = SPECIES.map((each) => [each, [treeIcon(each, "tall"), t(`species.${each}`)]]);
  return segmented(
    t("you.tree_help"),
    [...trees, ["", t("you.tree_any")]],
    chosen ?? "",
    (species) => choose(/** @type {Wish} */ (species || null)),
  );
}

export async function openTreeChoice() {
  let { species } = await api("GET", "/me");
  const { body } = openDialog({ title: t("you.tree") });
  const draw = () => render(body, treePicker(species, choose));
  /** @param {Wish} wish */
  async function choose(wish) {
    try {
      ({ species } = await api("PATCH", "/me", { species: wish }));
    } catch (error) {
      toastRefusal(error);
    }
    draw();
  }
  draw();
}
