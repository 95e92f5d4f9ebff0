/** A group's one lasting address. */

import { enter } from "../group/enter.js";
import { GroupFeed } from "../group/feed.js";
import { showGroup } from "../group/page.js";

/** @type {(body: HTMLElement, id: string) => Promise<void>} */
export const show = (body, id) => enter(body, id, (me) => new GroupFeed(id, me), showGroup);
