// Planning one's next turn while others play. Nobody else sees the plan.

import { h } from "../browser/dom.js";
import { closeOnBack } from "../browser/history.js";
import { advice } from "../game/hint.js";
import { actionButton, dropButton, helpButton, keyFor, message, warning } from "../game/parts.js";
import { turnOverlay } from "../game/picture.js";
import { endsTurn } from "../game/words.js";
import { refusalText, t } from "../i18n/translate.js";
import { parse } from "../rules/legality.js";
import { lastRound } from "../rules/light.js";
import { leader } from "../rules/play.js";
import { announce } from "../ui/announce.js";
import { KeptPlans } from "./kept-plans.js";
import { follow, project } from "./plan.js";

/** @typedef {import("../game/types.js").Scene} Scene */
/** @typedef {import("../game/types.js").LiveScreen} GameScreen */
/** @typedef {import("./plan.js").Step} Step */

const offersIn = (/** @type {Step[]} */ steps) => steps.filter((step) => "after" in step);
const spoiledIn = (/** @type {Step[]} */ steps) => steps.filter((step) => "code" in step);

/** @param {Step} step */
function stepText(step) {
  if ("code" in step) return advice([step.action]);
  return advice(step.actions) + (step.token ? ` (+${step.token})` : "");
}

/** @param {Step} step */
const whySpoiled = (step) =>
  "code" in step && t("plan.spoiled", { step: stepText(step), why: refusalText(step) });

/** @type {(title: string, steps: Step[]) => HTMLElement} */
function planMessage(title, steps) {
  const why = steps.map(whySpoiled).find(Boolean);
  const list = steps.map((step, index) => [
    index > 0 && ", ",
    "code" in step ? h("s", null, stepText(step)) : stepText(step),
  ]);
  const notice = message(title, why && warning(why), list);
  notice.classList.add("advice");
  return notice;
}

/** Whether others are playing, and this person has a turn to come. @param {GameScreen} screen */
function mayPlan(screen) {
  const { game, me, result } = screen.frame();
  if (me === null || result || game.phase !== "play" || screen.table.own.includes(game.turn ?? -1))
    return false;
  const place = (/** @type {number} */ seat) =>
    (seat - leader(game, game.round) + game.players.length) % game.players.length;
  return game.round < lastRound(game) || place(me) > place(game.turn ?? 0);
}

/** @param {GameScreen} screen */
export const planning = (screen) => new Planner(screen).panel;

/** While it is open, it stands in for the screen's table. */
class Planner {
  #screen;
  #kept;
  #told = "";

  /** What the screen shows of a plan that is kept. @type {import("../game/types.js").Panel} */
  panel = {
    notice: (scene) => this.#keptNotice(scene),
    overlay: (scene) => this.#keptOverlay(scene),
    buttons: () => mayPlan(this.#screen) && helpButton("plan", () => this.#open()),
    key: keyFor("t", () => mayPlan(this.#screen) && this.#open()),
  };

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#kept = new KeptPlans(screen.table.connection, () => screen.surface.update());
    screen.surface.addEventListener("drawn", () => this.#afterDrawing());
  }

  /** The plan as the live game leaves it; null if this person has no fresh turn before them. */
  get #plan() {
    if (!this.#isOpen && !this.#kept.any) return null;
    const { game, log, me, result } = this.#screen.frame();
    const begun = game.turn === me && !endsTurn(log.at(-1));
    const start = me === null || result || begun ? null : project(game, me);
    if (me === null || !start) return null;
    const place = { seat: me, round: start.game.round };
    const { actions = [], on_timeout = false } = this.#kept.find(me, place.round) ?? {};
    return { kept: { ...place, actions, on_timeout }, start, ...follow(start.game, actions) };
  }

  /** @param {(steps: Step[]) => {action: string}[]} change */
  #change(change) {
    const steps = this.#plan?.steps;
    if (steps) this.#keep({ actions: change(steps).map(({ action }) => action) });
  }

  /** @param {Partial<import("./kept-plans.js").Plan>} changes */
  #keep(changes) {
    const plan = this.#plan;
    if (plan) this.#kept.keep({ ...plan.kept, ...changes });
    this.#screen.surface.update();
  }

  /** Only a slow turn runs out while its player is not looking. */
  #timeoutSwitch() {
    const on = Boolean(this.#plan?.kept.on_timeout);
    const slow = this.#screen.table.connection.view.options.pace.kind === "slow";
    const state = { class: "button plan-switch", role: "switch", "aria-checked": on };
    const flip = () => this.#keep({ on_timeout: !on });
    return slow && actionButton("on-timeout", flip, state, t("plan.on_timeout"));
  }

  /** @returns {import("../game/types.js").Frame} */
  frame() {
    const [live, plan] = [this.#screen.frame(), this.#plan];
    if (!plan) return { ...live, canAct: false };
    return {
      ...live,
      game: plan.game,
      canAct: true,
      canUndo: plan.steps.length > 0,
      plan: { turn: live.game.turn, dawn: plan.start.dawn },
    };
  }

  /** @param {import("../game/types.js").Offer} offer */
  act(offer) {
    if (offer.action === "end") this.#close();
    else this.#change((steps) => [...steps, offer]);
  }

  undo() {
    this.#change((steps) => steps.slice(0, -1));
  }

  /** @param {Scene} scene */
  notice({ ahead, game }) {
    const steps = this.#plan?.steps ?? [];
    if (ahead) return null;
    const title = t("plan.title", { round: game.round });
    if (steps.length === 0) return message(title, t("plan.note"));
    return [planMessage(title, steps), this.#timeoutSwitch()];
  }

  overlay() {
    const steps = this.#plan?.steps ?? [];
    const { badges } = turnOverlay(
      this.#screen.frame(),
      offersIn(steps).map(({ action }) => action),
    );
    return { badges, marks: this.#marks(steps), beside: true };
  }

  buttons() {
    const steps = this.#plan?.steps ?? [];
    if (spoiledIn(steps).length)
      return actionButton("mend-plan", () => this.#change(offersIn), {}, t("plan.mend"));
    const clear = steps.length > 0 && (() => this.#change(() => []));
    return actionButton("clear-plan", clear, {}, t("plan.clear"));
  }

  seatButton = (/** @type {number} */ seat) => this.#screen.seatButton(seat);

  /** @param {import("../game/types.js").Shortcut} shortcut */
  key({ key }) {
    return ["escape", "t"].includes(key.toLowerCase()) ? () => this.#close() : undefined;
  }

  /** @returns {boolean} */
  get #isOpen() {
    return this.#screen.surface.source === this;
  }

  #open() {
    closeOnBack(() => this.#close(), this.#screen.surface.whileShowing(this));
    this.#screen.surface.source = this;
    announce(t("plan.note"));
  }

  #close() {
    this.#screen.surface.source = this.#screen;
  }

  /** @param {Step[]} steps */
  #marks(steps) {
    return { spoiled: spoiledIn(steps).map(({ action }) => parse(action).space) };
  }

  /** @param {Scene} scene */
  #keptNotice({ canAct, game, seats, paused }) {
    const steps = this.#plan?.steps;
    if (!steps?.length || paused) return null;
    const waiting = t("plan.kept", { name: seats[game.turn ?? 0].name });
    if (!canAct) return [planMessage(waiting, steps), this.#timeoutSwitch()];
    const whole = spoiledIn(steps).length === 0;
    const drop = () => this.#change(() => []);
    return [
      planMessage(t(whole ? "plan.ready" : "plan.ready_in_part"), steps),
      dropButton(drop, t("plan.drop"), "drop-plan"),
      offersIn(steps).length > 0 &&
        actionButton(
          "play-plan",
          () => this.#play(),
          { class: "button gold confirm" },
          t(whole ? "plan.play" : "plan.play_rest"),
        ),
    ];
  }

  /** @param {Scene} scene */
  #keptOverlay(scene) {
    const plan = this.#plan;
    if (!plan?.steps.length) return undefined;
    const actions = offersIn(plan.steps).map(({ action }) => action);
    const { ghosts, badges } = turnOverlay({ ...scene, game: plan.start.game }, actions);
    return { ghosts, badges, marks: this.#marks(plan.steps) };
  }

  /** A plan that was spoiled leaves the turn open, for what the player would do instead. */
  #play() {
    const steps = this.#plan?.steps ?? [];
    this.#change(() => []);
    for (const offer of offersIn(steps)) this.#screen.act(offer);
    this.#screen.surface.update();
    if (spoiledIn(steps).length === 0) this.#screen.surface.endTurn();
  }

  #afterDrawing() {
    const [{ game }, plan] = [this.#screen.frame(), this.#plan];
    const why = plan?.steps.map(whySpoiled).find(Boolean) || "";
    if (why && why !== this.#told) announce(why);
    this.#told = why;
    const hereNext = this.#screen.table.own.includes(game.turn ?? -1);
    if (this.#isOpen && (!plan || hereNext)) this.#close();
  }
}
