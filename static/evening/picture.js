/** An evening's recap as a picture. */

import { dayOf } from "../i18n/dates.js";
import { numberOf, t } from "../i18n/translate.js";
import { isolate } from "../seats/names.js";
import { HEIGHT, Picture, WIDTH } from "../share/picture.js";

/** @typedef {import("./follow.js").Evening} Evening */

const [TOP, BOTTOM, SIDE] = [640, HEIGHT - 130, 70];
/** The middle, the left and the right: each one's centre, and the size of its tree. */
const PODIUM = [
  [WIDTH / 2, 280],
  [WIDTH / 2 - 330, 210],
  [WIDTH / 2 + 330, 170],
];

/** @param {Evening} evening */
export function bestScore({ ranking }) {
  const [best] = [...ranking].sort((a, b) => (b.best_score ?? 0) - (a.best_score ?? 0));
  return best?.best_score
    ? t("evening.best", { name: isolate(best.name), score: best.best_score })
    : "";
}

/** @param {Evening} evening */
export async function openRecapPicture(evening) {
  const { group, began, ranking, tables } = evening;
  const picture = new Picture();
  const title = t("evening.recap", { day: dayOf(began) });
  picture.write(group?.name ?? title, WIDTH / 2, 105, 64, WIDTH - 100);
  if (group) picture.write(title, WIDTH / 2, 160, 34, WIDTH - 100, "--ink-soft");

  picture.box(SIDE / 2, 455, WIDTH - SIDE, 155, "--hill-near", 60);
  for (const [place, { name, species, points: won }] of ranking.slice(0, PODIUM.length).entries()) {
    const [x, size] = PODIUM[place];
    await picture.drawTree(species, x - size / 2, 490 - size, size);
    picture.write(name, x, 540, 44, 300);
    picture.write(numberOf(won), x, 590, 40, 300, "--gold-ink");
  }

  const columns = ranking.length > 8 ? 2 : 1;
  const rows = Math.ceil(ranking.length / columns);
  const [width, height] = [(WIDTH - 2 * SIDE) / columns, Math.min(96, (BOTTOM - TOP) / rows)];
  for (const [index, { name, games, wins, points: won }] of ranking.entries()) {
    const [x, y] = [SIDE + Math.floor(index / rows) * width, TOP + (index % rows) * height];
    const [line, size] = [y + height * 0.62, Math.min(40, height * 0.52)];
    const place = 1 + ranking.findIndex((other) => other.points === won);
    picture.box(x + 4, y + 3, width - 8, height - 6, place > 1 ? "--surface" : "--gold-soft", 16);
    picture.write(String(place), x + 40, line, size * 0.8, 60, "--ink-soft");
    picture.write(name, x + 80, line, size, columns > 1 ? width - 190 : 400, "--ink", "left");
    if (columns === 1)
      picture.write(
        t("evening.record", { games, wins }),
        x + width - 140,
        line,
        size * 0.65,
        300,
        "--ink-soft",
        "right",
      );
    picture.write(numberOf(won), x + width - 28, line, size, 90, "--ink", "right");
  }
  const count = tables.filter((table) => Object.keys(table.points).length > 0).length;
  const facts = [t("evening.games", { count }), bestScore(evening)].filter(Boolean).join(" · ");
  picture.write(facts, WIDTH / 2, HEIGHT - 78, 34, WIDTH - 100);
  picture.write(t("site.name"), WIDTH / 2, HEIGHT - 32, 24, WIDTH, "--ink-soft");
  await picture.open(t("group.recap"), t("evening.picture_alt"));
}
