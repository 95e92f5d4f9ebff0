// Pointing at a space, for everyone at the table to see.

import { keeper } from "../browser/dom.js";
import { ensureGuest } from "../guests/ensure-guest.js";
import { t } from "../i18n/translate.js";
import { speakerLabel } from "../seats/speaker.js";
import { toast, toastRefusal } from "../ui/toast.js";
import { dropButton, message, tool } from "./parts.js";
import { playSound } from "./sounds.js";

/** @type {(live: import("./types.js").LiveScreen) => import("./types.js").Panel} */
export function pointing(live) {
  const { connection } = live.table;
  const { surface } = live;
  const keep = keeper();
  let aiming = false;

  /** Without a space, the next tap gives one. @param {string} [space] */
  async function point(space) {
    aiming = !space && !aiming;
    surface.look(0);
    if (!space) return;
    const seat_id = connection.view.seats[live.seat ?? -1]?.id;
    if (await ensureGuest(connection))
      connection.send({ type: "point", space, seat_id }).catch(toastRefusal);
  }

  connection.on("point", (pointed) => {
    const { space } = pointed;
    surface.forest.point(space);
    playSound("point");
    toast(t("game.points_at", { name: speakerLabel(connection, pointed), space }));
  });

  return {
    notice: () =>
      aiming && [message(t("game.point"), t("game.point.note")), dropButton(() => point())],
    tools: () =>
      keep("point", aiming, () => tool("point", () => point(surface.scene?.choice?.space), aiming)),
    intercept: (space) => aiming && Boolean(point(space)),
    key({ key, target }) {
      const focused = target instanceof SVGElement ? target.dataset.space : undefined;
      return {
        p: () => point(focused ?? surface.scene?.choice?.space),
        escape: aiming ? () => point() : undefined,
      }[key.toLowerCase()];
    },
  };
}
