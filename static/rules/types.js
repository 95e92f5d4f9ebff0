/** What the rules take and give. The names are those of the published `Position`. */

/** @typedef {import("../api/types.js").Game} Game */
/** @typedef {import("../api/types.js").Piece} Piece */
/** @typedef {import("../api/types.js").LogEntry} LogEntry */

/** @typedef {{game: Game, log: LogEntry[]}} State a game, and the acts that led to it */
/** @typedef {{code: string, details: Record<string, any>}} Reason */
/** @typedef {Reason & {action: string, cost: number | null}} Barred */
/** @typedef {{shadows: Record<string, string[]>, shaded: string[], income: number[]}} Sun */

/**
 * @typedef {object} Offer
 * @property {string} action
 * @property {string[]} actions the action, after a purchase if it needs one
 * @property {number} cost
 * @property {Game} after
 * @property {number[]} income
 * @property {string[]} shaded
 * @property {number} spill
 * @property {number | null} token
 * @property {Piece | null} lost
 */

/**
 * @typedef {object} Figures
 * @property {number} rounds
 * @property {number} revolution
 * @property {number} leader
 * @property {number | null} next_leader
 * @property {number} max_light
 * @property {number | null} next_sun
 * @property {Sun[]} suns
 * @property {Record<Piece, number[]>} slots
 * @property {{prices: Record<Piece, number[]>, pieces: number, token_points: number, light_points: number, extra: number, spill: number}[]} players
 */

/** @typedef {{offers: Offer[], barred: Barred[]}} Options */
/** @typedef {Figures & Options} Position */

export {};
