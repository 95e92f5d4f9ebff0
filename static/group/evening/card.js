/** The next evening: when it is, who comes, and this person's answer. */

import { api } from "../../api/http.js";
import { h } from "../../browser/dom.js";
import { language, root } from "../../browser/site.js";
import { DAY, localText, longDayOf, timeOf } from "../../i18n/dates.js";
import { locale, t } from "../../i18n/translate.js";
import { button } from "../../ui/controls.js";
import { icon, iconButton } from "../../ui/icons.js";
import { card } from "../card.js";
import { namesOf } from "../labels.js";
import { openDateDialog } from "./dialog.js";

/** Without the punctuation that ends its sentence. */
const LINK = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)\]"'»“”])/i;

/** A link shows its site, so that nobody is led elsewhere than they read. @param {string} note */
const withLinks = (note) =>
  note.split(LINK).map((part, index) => {
    const site = index % 2 && siteOf(part);
    return site ? h("a", { href: part, target: "_blank", rel: "noreferrer" }, site) : part;
  });

/** @param {string} link */
function siteOf(link) {
  try {
    return new URL(link).host;
  } catch {
    return "";
  }
}

/** "Tomorrow", by the reader's calendar. @type {(at: number, now: number) => string} */
function distance(at, now) {
  if (at <= now) return t("date.now");
  const [day, today] = [at, now].map((time) => Date.parse(localText(time).slice(0, 10)));
  return new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(
    (day - today) / DAY,
    "day",
  );
}

/** @param {import("../feed.js").GroupFeed} feed */
export function eveningCard(feed) {
  const { date, time } = feed.evening;
  if (!date) return null;
  const { at, weekly, note, yes, no } = date;
  /** @param {boolean} coming */
  const answer = (coming) =>
    button(
      t(coming ? "date.yes" : "date.no"),
      () => feed.change(api("PUT", `/groups/${feed.id}/evening/answer`, { coming, at })),
      { "aria-pressed": (coming ? yes : no).includes(feed.me), class: "button answer" },
    );
  /** @type {(key: "coming" | "not_coming", guests: string[]) => string | false} */
  const who = (key, guests) =>
    guests.length > 0 && t(`date.${key}`, { names: namesOf(feed, guests) });
  const answers = [who("coming", yes), who("not_coming", no)].filter(Boolean).join(" ");
  const calendar = {
    class: "button",
    href: `${root}/api/v1/groups/${feed.id}/evening/calendar?lang=${language}`,
    "aria-label": t("date.calendar"),
    title: t("date.calendar"),
  };
  return card(
    "evening",
    t("date.title"),
    feed.isAdmin && iconButton("pencil", t("date.change"), () => openDateDialog(feed)),
    h(
      "p",
      { class: "evening-when" },
      h("time", { datetime: new Date(at).toISOString() }, `${longDayOf(at)}, ${timeOf(at)}`),
      h(
        "span",
        { class: "soft small" },
        distance(at, time),
        weekly && ` · ${t("date.weekly_note")}`,
      ),
    ),
    note && h("p", { dir: "auto", "data-key": "note" }, withLinks(note)),
    h(
      "div",
      { class: "evening-answers", "data-key": "answer" },
      answer(true),
      answer(false),
      h("a", calendar, icon("calendar")),
    ),
    answers && h("p", { class: "soft small", "data-key": "who" }, answers),
  );
}
