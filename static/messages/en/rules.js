export default {
  "rules.title": "The rules",
  "rules.learn": "Learn by playing",
  "rules.aim": "The idea",
  "rules.aim.text":
    "Two to four players share one forest. Your trees catch light, light pays for more and taller trees, and a tall tree can be collected for points. Nothing is hidden, and nothing is left to luck.",
  "rules.aim.forest":
    "The forest has 37 spaces in four rings. The leaves on a space, one at the edge and four at the heart, say how well a tree there will score.",
  "rules.aim.setup":
    "To begin, each player in turn puts a small tree on the edge for free. Then everyone does so once more, in the same order.",
  "rules.aim.caption": "Shadows fall in straight lines, away from the sun.",
  "rules.aim.alt":
    "A forest of 37 spaces, with the sun at its top left corner and shadows that fall away from it",
  "rules.sun": "Sun and shadow",
  "rules.sun.text":
    "Each round begins with light. The sun moves on one corner clockwise (except in the first round), and its rays cross the whole forest in straight lines. A small tree earns 1 light, a medium one 2, and a tall one 3.",
  "rules.sun.shadow":
    "A tree's shadow covers as many spaces as the tree is high. A tree in the shadow of one at least as tall is shaded, and earns nothing. It makes no difference who owns the two, and a shaded tree still casts its own shadow.",
  "rules.sun.limit": "You can hold 20 light. Any more is lost.",
  "rules.shaded.caption": "The medium maple shades both oaks.",
  "rules.taller.caption":
    "The poplar stands above the small shadow, and its own reaches the spruce.",
  "rules.turn": "Your turn",
  "rules.turn.text":
    "Everyone then takes one turn, and the lead passes to the next player each round. Take as many actions as you can pay for, in any order, and keep the rest of your light.",
  "rules.plant": "Plant, for 1 light.",
  "rules.plant.text":
    "Put a seed on an empty space, no more steps from one of your trees than that tree is high. The way may bend, and may pass other pieces.",
  "rules.grow": "Grow, for 1, 2 or 3 light.",
  "rules.grow.text": "Swap one of your pieces for the next size, and pay the new tree's height.",
  "rules.collect": "Collect, for 4 light.",
  "rules.collect.text":
    "Take one of your tall trees out of the forest, and win the top token for its space's leaves.",
  "rules.buy": "Buy, for the price shown.",
  "rules.buy.text": "Make a piece from your stock available. You may use it at once.",
  "rules.turn.once":
    "Each space takes part in only one action a turn. Planting uses two spaces: the tree's and the seed's. So a piece cannot grow twice in a turn, and you cannot replant a space that you have just collected.",
  "rules.life.caption": "A tree's life, and the light that each step takes.",
  "rules.reach.caption": "A medium tree reaches every space within two steps.",
  "rules.reach.alt": "A medium oak, with the spaces within two steps marked",
  "rules.stock": "Your pieces",
  "rules.stock.text":
    "To plant or grow, you need the piece available. You start with a few; the others wait in your stock, and you buy the cheapest of a size first.",
  "rules.stock.full":
    "A piece that leaves the forest goes back to the dearest free slot of your stock, and must be bought again. If there is no free slot, it leaves the game.",
  "rules.piece": "Piece",
  "rules.starting": "Available at first",
  "rules.prices": "Prices in stock",
  "rules.seed": "Seed",
  "rules.small": "Small",
  "rules.medium": "Medium",
  "rules.tall": "Tall",
  "rules.end": "Winning",
  "rules.end.text":
    "The basic game ends with the last turn of round 18, when the sun has gone round three times. Add up your tokens, and one point for every full 3 light that you hold. The highest score wins.",
  "rules.end.tie":
    "In a tie, the player with more seeds and trees in the forest wins. If that is level too, the win is shared.",
  "rules.end.empty":
    "When a stack is empty, the token comes from the next stack with fewer leaves that has one. If none has, you can still collect, but win no token. With two players, the 4-leaf stack is empty from the start.",
  "rules.stack": {
    one: "Tokens for {count} leaf: {list}",
    other: "Tokens for {count} leaves: {list}",
  },
  "rules.options": "Options",
  "rules.options.text":
    "The host can turn on any of these. The first two are the published advanced game.",
  "rules.revolutions": "Four revolutions.",
  "rules.revolutions.text": "The game lasts 24 rounds.",
  "rules.shade_blocks": "Shade blocks.",
  "rules.shade_blocks.text":
    "A shaded piece, even a seed, can neither grow nor drop a seed. Shade is judged on the forest as it stands at that moment. You may still collect a shaded tree, and plant into a shadow.",
  "rules.last_light": "Last light.",
  "rules.last_light.text":
    "After the last turn, the sun moves once more and light is earned before scoring.",
  "rules.options.note":
    "Published summaries disagree on the moment the game ends, so both readings are offered. The details of blocking shade, and of stacks that have run out, are how this site plays them; your box may differ.",
  "rules.screen": "Reading the screen",
  "rules.forecast": "The next sun.",
  "rules.forecast.text":
    "The dashed disc on the rim is where the sun goes next, and the dial turns it further. When you choose an action, a moon marks each piece that it will put in the shade, and a small sun each that it will free.",
  "rules.marks": "Marks.",
  "rules.marks.text":
    "A white ring is a piece that can act, a tick a space used this turn, and a dotted purple ring a space where others have just played. The flag shows who leads the next round.",
  "rules.trees": "Trees.",
  "rules.trees.text":
    "A tree has as many crowns as it is high. In the sun it sparkles, and in the shade it is dark.",
  "rules.labels": "Spaces.",
  "rules.labels.text":
    "The ground is darker where a space has more leaves. Choose a space to see its name, its leaves and the token that it would win. A setting labels them all.",
  "rules.house": "House rules",
  "rules.house.text": "These two are our own, and not in the published game.",
  "rules.short": "The short game.",
  "rules.short.text": "The sun goes round twice, and the game lasts 12 rounds.",
  "rules.handicap": "Handicaps.",
  "rules.handicap.text":
    "A player with a handicap, of up to 36, gains that much extra light in each revolution, spread over its six rounds. It comes with their trees' light, and the limit of 20 applies to the sum. The last light has none.",
  "rules.handicap.caption": "A handicap of 9, round by round.",
  "tips.title": "Tips",
  "tips.shade": "Today's shade is tomorrow's sun.",
  "tips.shade.text":
    "Three rounds on, the light comes from the other side, and whoever shades you now stands behind you.",
  "tips.save": "Save for a big turn.",
  "tips.save.text":
    "Light keeps, up to 20. One tall tree at the right moment beats three seeds that you don't need.",
  "tips.spare": "Keep the spare medium tree.",
  "tips.spare.text":
    "Losing a seed or a small tree to a full stock matters little. You have only four medium ones, so buy one before your first grows tall.",
  "tips.tall": "A tall tree earns until it is collected.",
  "tips.tall.text":
    "Collect for the better token, or to use the piece again, but not just because you can.",
  "tips.late": "A seed takes four more turns to score.",
  "tips.late.text":
    "Three to grow and one to collect. A seed planted in the last four rounds can only hold a space or break a tie.",
};
