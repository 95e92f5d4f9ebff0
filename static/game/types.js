/** What a game's screen and its surface are given. */

/** @typedef {import("../api/types.js").Game} Game */
/** @typedef {import("../api/types.js").Piece} Piece */
/** @typedef {import("../browser/dom.js").Child} Child */
/** @typedef {import("../browser/dom.js").Leaf} Leaf */

/** @typedef {import("../rules/types.js").Offer} Offer */
/** @typedef {import("../rules/types.js").Barred} Barred */
/** @typedef {import("../rules/types.js").Position} Position */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} [short] fits a card
 * @property {string} species
 * @property {string[]} [help] what the host has given it, in words
 */

/**
 * A moment of a game, as one person sees it.
 * @typedef {object} Frame
 * @property {Game} game
 * @property {Seat[]} seats
 * @property {import("../api/types.js").LogEntry[]} log
 * @property {number | null} me the seat that this person plays, if any
 * @property {boolean} canAct
 * @property {boolean} canUndo
 * @property {import("../api/types.js").Result | null} [result]
 * @property {import("../api/types.js").PersonsResult[]} [results] of a game at a table
 * @property {boolean} [paused]
 * @property {boolean} [beforeLimit] coming light is shown whole, as a puzzle counts it
 * @property {string[] | null} [unsent] the actions on screen that are late in reaching the server
 * @property {{turn: number | null, dawn?: import("../api/types.js").LogEntry}} [plan] when `game`
 *   is a turn to come: who is really on turn, and the photosynthesis that is expected before it
 */

/**
 * Everything that the parts of the surface draw from.
 * @typedef {Frame & {
 *   position: Position,
 *   choice: import("./choice.js").Choice | null,
 *   ahead: number,
 *   endWarning: string,
 * }} Scene
 * `ahead` is how many sun positions the dial looks ahead. `endWarning` is what End turn has asked.
 */

/**
 * Where a game is played: `RemoteTable` at the server, or `LocalTable` in this page.
 * @typedef {object} Table
 * @property {string} id
 * @property {number[]} own the seats that are played from this screen
 * @property {boolean} finished nothing more is played here, though a record may have no result
 * @property {() => Frame} frame
 * @property {(offer: Offer) => void} act
 * @property {() => void} undo
 * @property {(listener: () => void) => void} onChange
 */

/**
 * What is shown and offered around a table.
 * @typedef {object} Panel
 * @property {(scene: Scene) => Child} [notice] stands in the prompt while nothing is chosen
 * @property {(scene: Scene) => Child} [controls] stand in place of the hand and the buttons
 * @property {(scene: Scene) => Child} [undoButton]
 * @property {(scene: Scene) => Child} [buttons] between Undo and End turn
 * @property {(seat: number) => Child} [seatButton] in the sheet that a player's card opens
 * @property {() => Leaf | Leaf[]} [tools] in the forest's corners
 * @property {(scene: Scene) => Overlay | undefined} [overlay]
 * @property {(space: string) => unknown} [intercept] true if it takes a tap on a space for itself
 * @property {(shortcut: Shortcut) => (() => unknown) | undefined} [key]
 */

/**
 * A line in a screen's list of panels.
 * @template {Table} T
 * @typedef {object} PanelEntry
 * @property {(screen: GameScreen<T>) => Panel} create
 * @property {(screen: GameScreen<T>) => unknown} [when] it waits for this, and then stays
 */

/**
 * What the surface shows: a game's screen, or in its place a replay, a plan, a trial or a lesson.
 * @typedef {Pick<Table, "frame"> & Partial<Pick<Table, "act" | "undo">> & Panel & {
 *   objection?: (offer: Offer) => string | undefined,
 *   endWarning?: (scene: Scene) => string | false,
 * }} Source
 * `objection` is why it will not play an offer, and `endWarning` why to ask before the turn ends.
 */

/**
 * What the page around a game hands in.
 * @typedef {object} Slots
 * @property {(seat: number) => Node} [seatExtras]
 * @property {(seat: number) => Node} [seatActions]
 * @property {Node} [sidePanel]
 * @property {() => Node} [nextGame]
 * @property {() => Node} [goodGame] in a corner of the forest, beside the results
 * @property {(ply?: number) => unknown} [openReplay] by default, at the start of the last turn
 * @property {() => unknown} [openReview]
 * @property {() => unknown} [openPicture]
 */

/** @template {Table} T @typedef {import("./screen.js").GameScreen<T>} GameScreen */
/** @typedef {GameScreen<import("./remote-table.js").RemoteTable>} LiveScreen for what needs the server */

/**
 * Drawn on the forest, in place of the marks of what can be played, or `beside` them.
 * @typedef {Partial<import("../board/forest.js").Picture> & {beside?: boolean}} Overlay
 */

/** @typedef {Pick<KeyboardEvent, "key" | "shiftKey" | "target">} Shortcut  `key` as `shortcutKey` reads it */

export {};
