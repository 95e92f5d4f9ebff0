/** For admins: posting to a Discord or Slack channel. */

import { api, isRefusal } from "../api/http.js";
import { h, render } from "../browser/dom.js";
import { language } from "../browser/site.js";
import { t } from "../i18n/translate.js";
import { button, select, textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { field, form, formError, submitButton, toggle } from "../ui/forms.js";
import { toast, toastRefusal } from "../ui/toast.js";

/** @typedef {import("../api/types.js").Schemas["WebhookAnswer"]} Answer */

const KINDS = /** @type {const} */ (["opened", "waiting", "ended", "news"]);
const SERVICES = { discord: "Discord", slack: "Slack" };

/** @param {NonNullable<Answer["webhook"]>} webhook */
function trouble({ failure, stopped }) {
  if (failure === null) return "";
  if (stopped) return t("webhook.gone");
  return failure ? t("webhook.refused", { status: failure }) : t("webhook.unreachable");
}

/** @param {string} id  the group's */
export async function openWebhook(id) {
  let answer = await api("GET", `/groups/${id}/webhook`);
  const dialog = openDialog({ title: t("group.webhook") });
  /** Asked for only where the address does not show it. @type {"discord" | "slack" | null} */
  let format = null;

  /** @param {Promise<Answer>} request */
  async function change(request) {
    answer = (await request.catch(toastRefusal)) ?? answer;
    draw();
  }

  /** @param {Record<string, string>} fields */
  async function connect({ url }) {
    try {
      answer = await api("PUT", `/groups/${id}/webhook`, { url, format, language });
      format = null;
    } catch (error) {
      if (!isRefusal(error, "webhook_format_needed")) throw error;
      format = "slack";
    }
    draw();
  }

  async function sendTest() {
    const before = answer;
    await change(api("POST", `/groups/${id}/webhook/test`));
    if (answer !== before && answer.webhook?.failure === null) toast(t("webhook.sent"));
  }

  async function disconnect() {
    const [title, text] = [t("webhook.disconnect"), t("webhook.disconnect_text")];
    if (await confirmDialog({ title, text, confirm: title, danger: true }))
      await change(api("DELETE", `/groups/${id}/webhook`));
  }

  function setUp() {
    const hints = { inputmode: "url", autocapitalize: "off", spellcheck: "false", dir: "ltr" };
    const formats = /** @type {["discord" | "slack", string][]} */ (Object.entries(SERVICES));
    /** @param {"discord" | "slack"} chosen */
    function choose(chosen) {
      format = chosen;
    }
    return form(
      connect,
      h("p", { class: "soft" }, t("webhook.text")),
      h("p", { class: "small" }, h("b", null, "Discord: "), t("webhook.discord")),
      h("p", { class: "small" }, h("b", null, "Slack: "), t("webhook.slack")),
      field(t("webhook.url"), textInput("url", hints)),
      format && field(t("webhook.format"), select(formats, format, choose)),
      formError(),
      submitButton(t("webhook.connect")),
    );
  }

  function draw() {
    const { webhook } = answer;
    if (!webhook) return render(dialog.body, setUp());
    const kinds = KINDS.map((kind) =>
      toggle(t(`webhook.${kind}`), "", webhook[kind], (on) =>
        change(api("PATCH", `/groups/${id}/webhook`, { [kind]: on })),
      ),
    );
    render(
      dialog.body,
      h("p", { class: "soft" }, t("webhook.connected", { service: SERVICES[webhook.format] })),
      h("div", { "data-key": "kinds" }, kinds),
      h(
        "p",
        { class: "form-error", role: "alert", "data-key": "trouble" },
        trouble(webhook) || null,
      ),
      h(
        "div",
        { class: "dialog-actions" },
        button(t("webhook.disconnect"), disconnect),
        button(t("webhook.test"), sendTest, { kind: "primary", icon: "send" }),
      ),
    );
  }
  draw();
}
