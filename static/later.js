/** All that an invite, a lobby and a turn can do without. `later()` fetches it. */

import { show as admin } from "./pages/admin.js";
import { show as back } from "./pages/back.js";
import { show as device } from "./pages/device.js";
import { show as evening } from "./pages/evening.js";
import { show as group } from "./pages/group.js";
import { show as joinGroup } from "./pages/join-group.js";
import { show as learn } from "./pages/learn.js";
import { show as member } from "./pages/member.js";
import { show as practice } from "./pages/practice.js";
import { show as rules } from "./pages/rules.js";
import { show as season } from "./pages/season.js";

export const PAGES = {
  admin,
  back,
  device,
  evening,
  group,
  "join-group": joinGroup,
  learn,
  member,
  practice,
  rules,
  season,
};

export { keepOffline } from "./browser/offline.js";
export { showPhrase } from "./chat/bubbles.js";
export { eveningStrip } from "./evening/strip.js";
export { addToGroup } from "./group/add-game.js";
export { showGroupsGame } from "./group/closed-game.js";
export { openMakeGroup } from "./group/make.js";
export { aboutSection } from "./home/about.js";
export { publicTables } from "./home/public-tables.js";
export { openRecordDialog } from "./home/record.js";
export { addMessages } from "./i18n/translate.js";
export { follow } from "./join/follow-entry.js";
export { showNoAccess } from "./join/no-access.js";
export { openWaysBack } from "./join/ways-back.js";
export { showOutage } from "./layout/outage.js";
export { openRules } from "./learn/rules.js";
export { openTutorial } from "./learn/tutorial.js";
export { fillSeat } from "./lobby/fill-seat.js";
export { catchUpOnPractice } from "./practice/sending.js";
export { openReplay } from "./replay/replay.js";
export { openResultImage } from "./review/result-image.js";
export { openReview } from "./review/review.js";
export { openTerms } from "./seats/terms-dialog.js";
export { tendPush } from "./settings/push.js";
export { openSettings } from "./settings/settings.js";
export { signInWithPasskey } from "./settings/sign-in.js";
export { openMenu } from "./table/menu.js";
export { keepNotified } from "./table/notifications.js";
export { makeOffers } from "./table/offers.js";
export { openPeople } from "./table/people.js";
export { becomeBigScreen, handsOff, screenLobby } from "./watch/big-screen.js";
