// Written from the engine by `python -m scripts.write_rule_numbers`. Do not edit.
// biome-ignore-all format: generated

/** @typedef {import("./types.js").Piece} Piece */
/** By height. @type {Piece[]} */
export const PIECES = ["seed", "small", "medium", "tall"];
/** Every space, in reading order. @type {Record<string, number>} */
export const LEAVES = {"a1": 1, "a2": 1, "a3": 1, "a4": 1, "b1": 1, "b2": 2, "b3": 2, "b4": 2, "b5": 1, "c1": 1, "c2": 2, "c3": 3, "c4": 3, "c5": 2, "c6": 1, "d1": 1, "d2": 2, "d3": 3, "d4": 4, "d5": 3, "d6": 2, "d7": 1, "e1": 1, "e2": 2, "e3": 3, "e4": 3, "e5": 2, "e6": 1, "f1": 1, "f2": 2, "f3": 2, "f4": 2, "f5": 1, "g1": 1, "g2": 1, "g3": 1, "g4": 1};
/** For each sun, the lines of spaces that its rays follow, side by side. @type {string[]} */
export const RAYS = ["d1 e1 f1 g1,c1 d2 e2 f2 g2,b1 c2 d3 e3 f3 g3,a1 b2 c3 d4 e4 f4 g4,a2 b3 c4 d5 e5 f5,a3 b4 c5 d6 e6,a4 b5 c6 d7", "a1 b1 c1 d1,a2 b2 c2 d2 e1,a3 b3 c3 d3 e2 f1,a4 b4 c4 d4 e3 f2 g1,b5 c5 d5 e4 f3 g2,c6 d6 e5 f4 g3,d7 e6 f5 g4", "a4 a3 a2 a1,b5 b4 b3 b2 b1,c6 c5 c4 c3 c2 c1,d7 d6 d5 d4 d3 d2 d1,e6 e5 e4 e3 e2 e1,f5 f4 f3 f2 f1,g4 g3 g2 g1", "d7 c6 b5 a4,e6 d6 c5 b4 a3,f5 e5 d5 c4 b3 a2,g4 f4 e4 d4 c3 b2 a1,g3 f3 e3 d3 c2 b1,g2 f2 e2 d2 c1,g1 f1 e1 d1", "g4 f5 e6 d7,g3 f4 e5 d6 c6,g2 f3 e4 d5 c5 b5,g1 f2 e3 d4 c4 b4 a4,f1 e2 d3 c3 b3 a3,e1 d2 c2 b2 a2,d1 c1 b1 a1", "g1 g2 g3 g4,f1 f2 f3 f4 f5,e1 e2 e3 e4 e5 e6,d1 d2 d3 d4 d5 d6 d7,c1 c2 c3 c4 c5 c6,b1 b2 b3 b4 b5,a1 a2 a3 a4"];
/** A full stock, cheapest first. @type {Record<Piece, number[]>} */
export const PRICES = {"seed": [1, 1, 2, 2], "small": [2, 2, 3, 3], "medium": [3, 3, 4], "tall": [4, 5]};
/** @type {Record<Piece, number>} */
export const FIRST_AVAILABLE = {"seed": 2, "small": 4, "medium": 1, "tall": 0};
/** By the number of players, and then by leaves. @type {Record<number, Record<string, number[]>>} */
export const FIRST_STACKS = {"2": {"1": [14, 14, 13, 13, 13, 12, 12, 12, 12], "2": [17, 16, 16, 14, 14, 13, 13], "3": [19, 18, 18, 17, 17], "4": []}, "3": {"1": [14, 14, 13, 13, 13, 12, 12, 12, 12], "2": [17, 16, 16, 14, 14, 13, 13], "3": [19, 18, 18, 17, 17], "4": [22, 21, 20]}, "4": {"1": [14, 14, 13, 13, 13, 12, 12, 12, 12], "2": [17, 16, 16, 14, 14, 13, 13], "3": [19, 18, 18, 17, 17], "4": [22, 21, 20]}};
/** By height. */
export const GROW_COSTS = [1, 2, 3];
export const PLANT_COST = 1;
export const COLLECT_COST = 4;
export const MAX_LIGHT = 20;
export const MAX_HANDICAP = 36;
export const LIGHT_PER_POINT = 3;
export const STARTING_TREES = 2;
/** The bots, weakest first. @type {import("../api/types.js").Level[]} */
export const LADDER = ["beginner", "novice", "apprentice", "amateur", "hobbyist", "casual", "practised", "skilled", "strong", "seasoned", "veteran", "expert", "master"];
