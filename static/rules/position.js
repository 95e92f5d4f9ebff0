// What `GET /position` answers, worked out in the page. It only predicts: the server's patch wins.

import { cost, parse, playerOnTurn, prices, refusal } from "./legality.js";
import {
  distance,
  forecast,
  heightAt,
  lastRound,
  nextSun,
  SPACES,
  SUNS,
  shadows,
  sunlight,
} from "./light.js";
import { MAX_LIGHT, PIECES, PRICES } from "./numbers.js";
import { byPiece, leader, piecesOf, play, sum } from "./play.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./types.js").Barred} Barred */

/** @type {(game: Game) => import("./types.js").Figures} */
export function figuresOf(game) {
  const { round, phase } = game;
  const { extra, spill } = forecast(game);
  return {
    rounds: lastRound(game),
    revolution: Math.ceil(round / SUNS),
    leader: leader(game, round),
    next_leader: round === lastRound(game) ? null : leader(game, phase === "setup" ? 1 : round + 1),
    next_sun: nextSun(game),
    max_light: MAX_LIGHT,
    slots: PRICES,
    suns: Array.from({ length: SUNS }, (_, sun) => ({
      shadows: shadows(game, sun),
      ...sunlight(game, sun),
    })),
    players: game.players.map((player, seat) => ({
      prices: byPiece((piece) => prices(player, piece)),
      pieces: piecesOf(game, seat),
      token_points: sum(player.tokens),
      light_points: player.score - sum(player.tokens),
      extra: extra[seat],
      spill: spill[seat],
    })),
  };
}

/** @type {(game: Game) => import("./types.js").Options} what the player on turn can and cannot do */
export function optionsOf(game) {
  const judged = attempts(game).map((action) => judge(game, action));
  return {
    offers: judged.filter((entry) => "after" in entry),
    barred: judged.filter((entry) => "code" in entry),
  };
}

/** What the player on turn might try, legal or not. */
function attempts(/** @type {Game} */ game) {
  const empty = SPACES.filter((space) => !game.board[space]);
  if (game.phase === "setup") return empty.map((space) => `place ${space}`);
  if (game.phase === "over") return [];
  const own = SPACES.filter((space) => game.board[space]?.seat === game.turn).sort(
    (a, b) => heightAt(game, a) - heightAt(game, b),
  );
  const trees = own.filter((space) => heightAt(game, space) > 0);
  const plantings = empty.flatMap((space) => {
    const steps = trees.map((tree) => distance(tree, space));
    const parents = trees.filter((tree, index) => steps[index] <= heightAt(game, tree));
    const nearest = trees.filter((_, index) => index === steps.indexOf(Math.min(...steps)));
    return (parents.length ? parents : nearest).map((tree) => `plant ${tree} ${space}`);
  });
  return [
    ...PIECES.map((piece) => `buy ${piece}`),
    ...own.map((space) => `${game.board[space].piece === "tall" ? "collect" : "grow"} ${space}`),
    ...plantings,
    "end",
  ];
}

/** @type {(game: Game, action: string) => Offer | Barred} a piece that it lacks is bought first */
export function judge(game, action) {
  const reason = refusal(game, action);
  if (reason?.code !== "none_available") {
    const price = cost(game, action);
    return reason ? { action, cost: price, ...reason } : offer(game, [action], price ?? 0);
  }
  const { piece } = reason.details;
  const purchase = `buy ${piece}`;
  const price = cost(game, purchase);
  if (price === null) return { action, cost: null, code: "out_of_stock", details: { piece } };
  const total = price + (cost(game, action) ?? 0);
  const { light } = playerOnTurn(game);
  if (total <= light) return offer(game, [purchase, action], total);
  const details = { verb: parse(action).verb, piece, cost: total, light };
  return { action, cost: total, code: "not_enough_light", details };
}

/** @type {(game: Game, actions: string[], cost: number) => Offer} */
function offer(game, actions, cost) {
  const action = actions[actions.length - 1];
  const { verb, space } = parse(action);
  const seat = game.turn ?? 0;
  const after = actions.reduce(play, game);
  const [was, now] = [game.players[seat], after.players[seat]];
  const leaving = game.board[space]?.piece;
  // Ending the turn changes nothing in the forest, and its light is the coming light.
  const { income, shaded, spill } = forecast(verb === "end" ? game : after, nextSun(game));
  return {
    action,
    actions,
    cost,
    after,
    income,
    shaded,
    spill: spill[seat],
    token: now.tokens[was.tokens.length] ?? null,
    lost: leaving && was.stock[leaving] === now.stock[leaving] ? leaving : null,
  };
}
