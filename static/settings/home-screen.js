/** How to put the site on an iPhone's home screen, without which it gets no notifications. */

import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openDeviceLink } from "./device-link.js";

export function openHomeScreenSteps() {
  const steps = ["share", "open", "allow"].map((step, index) =>
    h("li", null, h("b", null, `${index + 1}. `), t(`home_screen.${step}`)),
  );
  openDialog({
    title: t("home_screen.title"),
    content: [
      h("ol", { class: "stack" }, steps),
      // A site on the home screen does not always get the browser's cookies.
      h("p", { class: "note" }, t("home_screen.stranger")),
      button(t("home_screen.link"), () => openDeviceLink(), { icon: "copy" }),
    ],
  });
}
