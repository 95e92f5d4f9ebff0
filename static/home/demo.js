/** A real position, on which the visitor can move the sun. */

import { SPECIES } from "../art/trees.js";
import { Forest } from "../board/forest.js";
import { h } from "../browser/dom.js";
import { t } from "../i18n/translate.js";
import { SUNS, sunlight } from "../rules/light.js";
import { button } from "../ui/controls.js";
import { SAMPLE_GAME } from "./sample-game.js";

export function demoForest() {
  const forest = new Forest(t("home.demo"));
  let sun = SAMPLE_GAME.sun;
  const draw = () =>
    forest.show({
      board: SAMPLE_GAME.board,
      species: SPECIES,
      sun,
      shaded: sunlight(SAMPLE_GAME, sun).shaded,
    });

  function moveSun() {
    sun = (sun + 1) % SUNS;
    draw();
  }

  draw();
  return [
    h("div", null, forest.element),
    button(t("home.move_sun"), moveSun, { icon: "next", "data-repeat": true }),
  ];
}
