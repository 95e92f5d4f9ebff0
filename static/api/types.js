/** Short names for the API's types, which scripts/client_types.py writes to generated.d.ts. */

/** @typedef {import("./generated.js").components["schemas"]} Schemas */

/** @typedef {Schemas["ChatLine"]} ChatMessage */
/** @typedef {Schemas["Me"]} Guest */
/** @typedef {Schemas["Invitation"]} Invitation */
/** @typedef {Schemas["BotChoice"]["level"]} Level */
/** @typedef {Schemas["LogEntry"]} LogEntry */
/** @typedef {Schemas["SettledOptions"]} Options */
/** @typedef {Options["pace"]} Pace */
/** @typedef {Schemas["PatchOp"]} PatchOp */
/** @typedef {Schemas["Occupant"]["piece"]} Piece */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["PersonsResult"]} PersonsResult */
/** @typedef {Schemas["Player"]} Player */
/** @typedef {Schemas["Pointed"]} Point */
/** @typedef {Omit<Schemas["Presence"], "type">} Presence */
/** @typedef {Schemas["Result"]} Result */
/** @typedef {Schemas["Seat"]} Seat */
/** @typedef {Schemas["ServerMessage"]} ServerMessage */
/** @typedef {Schemas["Site"]} Site */
/** @typedef {Seat["species"]} Species */
/** @typedef {Schemas["Summary"] & Partial<Schemas["OwnSummary"] & Schemas["PublicSummary"]>} Summary */
/** @typedef {Schemas["OpenRequest"]} TableRequest */
/** @typedef {Schemas["View"]} View */

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> : never} WithoutId
 */
/** @typedef {WithoutId<Schemas["ClientMessage"]>} Command  the outbox adds its id */

export {};
