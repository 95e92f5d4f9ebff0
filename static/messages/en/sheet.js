export default {
  "sheet.log": "Moves",
  "sheet.keys": "Keyboard",
  "sheet.stacks": "Scoring tokens",
  "sheet.stacks.note":
    "Collecting a tall tree wins the first token for its space's leaves. If there is none, it takes from the next stack with fewer leaves.",
  "sheet.empty": "Empty",
  "sheet.board.note":
    "Beside each piece: how many are available. Below it: the prices of the stock, gold where a piece waits.",
  "sheet.income": "Next light",
  "sheet.pieces": "Pieces in the forest",
  "keys.move": "Move through the forest",
  "keys.choose": "Choose a space; again to play it",
  "keys.cancel": "Drop the choice",
  "keys.buy": "Choose a seed or a tree to buy; again to buy it",
  "keys.end": "End your turn",
  "keys.undo": "Undo",
  "keys.sun": "Turn the sun dial; with Shift, back",
  "keys.type": "Type an action",
  "keys.forest": "Go to the forest",
  "keys.next": "Take over, on a shared screen",
  "keys.hint": "Ask for a hint",
  "keys.point": "Point at the space",
  "keys.log": "Show the moves",
  "keys.replay": "Look back, and return",
  "keys.help": "Show this sheet",
  "keys.typed":
    "You can type: place a1, buy medium, plant b2 c3 (or just plant c3), grow b2, collect d4, undo, end.",
  "keys.in_replay":
    "Looking back, outside the forest: ← → step by action, with Shift by turn, and ↑ ↓ by round. Home and End go to the ends, and A plays by itself.",
};
