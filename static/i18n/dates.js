/** Days and times, in the reader's zone and their own variety of the language. */

import { locale } from "./translate.js";

export const DAY = 86_400_000;

/** @param {Intl.DateTimeFormatOptions} parts */
const format = (parts) => (/** @type {number} */ time) =>
  new Date(time).toLocaleString(locale, parts);

const thisYear = format({ day: "numeric", month: "short" });
const anyYear = format({ dateStyle: "medium" });

/** "3 May", with the year if that is not the present one. @param {number} time */
export const dayOf = (time) =>
  (new Date(time).getFullYear() === new Date().getFullYear() ? thisYear : anyYear)(time);

/** "Friday 26 March". */
export const longDayOf = format({ weekday: "long", day: "numeric", month: "long" });
export const timeOf = format({ timeStyle: "short" });

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** As a field of the type `datetime-local` has it: "2027-03-26T19:30". @param {number} time */
export const localText = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
