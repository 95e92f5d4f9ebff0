// Written from the engine by `python -m scripts.write_rule_numbers`. Do not edit.
// biome-ignore-all format: generated

/** The levels that do not look ahead, weakest first. @type {Record<string, {newcomer: number, turns: number}>} */
export const STYLES = {"beginner": {"newcomer": 1, "turns": 1}, "novice": {"newcomer": 0.965, "turns": 1}, "apprentice": {"newcomer": 0.83, "turns": 1}, "amateur": {"newcomer": 0.76, "turns": 2}, "hobbyist": {"newcomer": 0.68, "turns": 2}, "casual": {"newcomer": 0.6, "turns": 2}, "practised": {"newcomer": 0.51, "turns": 2}, "skilled": {"newcomer": 0.385, "turns": 3}, "strong": {"newcomer": 0, "turns": 4}};
/** By the number of players. @type {Record<number, string>} */
export const WEIGHTS = {"2": "weights/2-players.npz", "3": "weights/3-players.npz", "4": "weights/4-players.npz"};
/** For each sun, the spaces as they are read once the forest is turned to it. */
export const TURNED_SPACES = [["a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "b5", "c1", "c2", "c3", "c4", "c5", "c6", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "e1", "e2", "e3", "e4", "e5", "e6", "f1", "f2", "f3", "f4", "f5", "g1", "g2", "g3", "g4"], ["a4", "b5", "c6", "d7", "a3", "b4", "c5", "d6", "e6", "a2", "b3", "c4", "d5", "e5", "f5", "a1", "b2", "c3", "d4", "e4", "f4", "g4", "b1", "c2", "d3", "e3", "f3", "g3", "c1", "d2", "e2", "f2", "g2", "d1", "e1", "f1", "g1"], ["d7", "e6", "f5", "g4", "c6", "d6", "e5", "f4", "g3", "b5", "c5", "d5", "e4", "f3", "g2", "a4", "b4", "c4", "d4", "e3", "f2", "g1", "a3", "b3", "c3", "d3", "e2", "f1", "a2", "b2", "c2", "d2", "e1", "a1", "b1", "c1", "d1"], ["g4", "g3", "g2", "g1", "f5", "f4", "f3", "f2", "f1", "e6", "e5", "e4", "e3", "e2", "e1", "d7", "d6", "d5", "d4", "d3", "d2", "d1", "c6", "c5", "c4", "c3", "c2", "c1", "b5", "b4", "b3", "b2", "b1", "a4", "a3", "a2", "a1"], ["g1", "f1", "e1", "d1", "g2", "f2", "e2", "d2", "c1", "g3", "f3", "e3", "d3", "c2", "b1", "g4", "f4", "e4", "d4", "c3", "b2", "a1", "f5", "e5", "d5", "c4", "b3", "a2", "e6", "d6", "c5", "b4", "a3", "d7", "c6", "b5", "a4"], ["d1", "c1", "b1", "a1", "e1", "d2", "c2", "b2", "a2", "f1", "e2", "d3", "c3", "b3", "a3", "g1", "f2", "e3", "d4", "c4", "b4", "a4", "g2", "f3", "e4", "d5", "c5", "b5", "g3", "f4", "e5", "d6", "c6", "g4", "f5", "e6", "d7"]];
/** Where flags start. `holdings` and `calendar` are how many there are. */
export const FLAGS = {"stock": [21, 26, 31, 35], "available": [38, 41, 44, 47], "holdings": 50, "order": 25, "shade_blocks": 37, "last_light": 38, "calendar": 39};
/** Where a seat's numbers start. */
export const NUMBERS = {"held": 0, "spendable": 1, "income": 2, "pieces": 8, "leaves": 12, "ready": 16, "prospect": 20, "lit_seeds": 23, "worth": 24};
/** What each of them is divided by. */
export const SEAT_UNITS = [5, 5, 4, 4, 4, 4, 4, 4, 2, 2, 2, 2, 4, 4, 4, 4, 2, 2, 2, 2, 8, 8, 8, 2, 20, 20];
export const SHARED_UNITS = [10, 10, 10, 10, 4, 4, 4, 4, 8];
export const PLACING = 4;
/** The network's upper layers, by the rounds left. */
export const STAGE = [0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8];
export const STAGES = 9;
export const OUTPUT_POINTS = 10;
export const RIVALRY = 10;
export const TIE_BREAK = 0.01;
export const OPENING_NOISE = 0.3;
/** What a newcomer values, and how often each lapse colours a turn. */
export const NEWCOMER = {"piece_points": [0.9, 2.2, 4.2, 7.0], "income_points": 0.5, "leaf_points": 0.15, "forgets_the_sun": 0.7, "craves_seeds": 0.4, "clings_to_trees": 0.4};
