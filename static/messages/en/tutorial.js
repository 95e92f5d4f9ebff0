export default {
  "tutorial.title": "Learn to play",
  "tutorial.learner": "Your side",
  "tutorial.rival": "Rival",
  "tutorial.back": "Back",
  "tutorial.next": "Next",
  "tutorial.skip": "Skip",
  "tutorial.passed": "Well done",
  "tutorial.go_on": "Choose Next when you are ready.",
  "tutorial.miss": "Not {space}: {what}.",
  "tutorial.light": "Light",
  "tutorial.light.text":
    "You are the green oaks. Trees catch light, and light pays for everything. Each player starts with two small trees at the edge.",
  "tutorial.light.task": "Choose a marked space, then Place.",
  "tutorial.light.after":
    "Every round, each tree in the sun earns light: 1 if it is small, 2 if medium, 3 if tall. Count its crowns.",
  "tutorial.shadows": "Shadows",
  "tutorial.shadows.text":
    "A shadow is as long as its tree is high. A tree in the shadow of one at least as tall earns nothing.",
  "tutorial.shadows.task": "Which of your oaks earns nothing? Choose it.",
  "tutorial.shadows.after":
    "Yes: it is dark, and does not sparkle. Your medium oak stands in a shadow too, but it is taller than that maple, so it earns.",
  "tutorial.dial": "The sun dial",
  "tutorial.dial.text":
    "Each round the sun moves on one corner, clockwise. The dial under the forest shows your light in the rounds to come.",
  "tutorial.dial.task": "On the dial, choose round 6.",
  "tutorial.dial.after":
    "The shadows swing round, and your oak in the middle comes into the sun. What you do now counts under the next sun.",
  "tutorial.sun": "Turns",
  "tutorial.sun.text":
    "On your turn, do as much as your light pays for, or nothing. When everyone has had a turn, the sun moves.",
  "tutorial.sun.task": "End your turn, and watch the light come in.",
  "tutorial.sun.after":
    "Light that you don't spend is kept, up to 20. The first turn passes to the next player each round.",
  "tutorial.plant": "Planting",
  "tutorial.plant.text":
    "For 1 light, a tree drops a seed as many spaces away as it is high. Spaces with more leaves score more in the end.",
  "tutorial.plant.task": "Choose an oak, then a marked space, and plant.",
  "tutorial.plant.from": "The oak on {space} reaches the marked spaces.",
  "tutorial.plant.after": "A seed earns nothing and casts no shadow, but the space is yours.",
  "tutorial.grow": "Growing",
  "tutorial.grow.text":
    "Growing swaps a piece for the next size. It costs 1 light to become small, 2 to become medium, and 3 to become tall.",
  "tutorial.grow.task": "Choose your acorn on d3, and grow it.",
  "tutorial.grow.after":
    "Now it is a tree. It earns light from next round, and casts a shadow of its own.",
  "tutorial.once": "Once a turn",
  "tutorial.once.text": "You have light left. Could the new tree grow again straight away?",
  "tutorial.once.task": "Choose the oak on d3 to find out.",
  "tutorial.once.after":
    "No: a space takes part in one action a turn, and a tick marks it. Planting uses both the tree's space and the seed's.",
  "tutorial.buy": "Buying",
  "tutorial.buy.text":
    "Planting and growing each take a piece. The row below shows how many you have ready, and the price of one more from your stock.",
  "tutorial.buy.task": "Choose the medium tree in that row, and buy it.",
  "tutorial.buy.after":
    "“Buy and grow” does both in one step. A replaced piece goes back to your stock, or leaves the game if that is full.",
  "tutorial.block": "Casting shade",
  "tutorial.block.text":
    "Next round the sun shines from the left. Choose any of your oaks, and you see what growing it does to everyone's next light.",
  "tutorial.block.task": "Grow the oak that will shade a maple.",
  "tutorial.block.miss": "Growing {space} would shade no maple. Try another.",
  "tutorial.block.after":
    "One more light for you and two fewer for your rival. Games are won like this.",
  "tutorial.collect": "Collecting",
  "tutorial.collect.text":
    "Points come from tall trees. For 4 light, you take one out of the forest and win the top token for its space's leaves.",
  "tutorial.collect.task": "Collect the oak that scores more.",
  "tutorial.collect.miss": "{space} has fewer leaves, and so the poorer token.",
  "tutorial.collect.after":
    "19 points! Each stack's best tokens go first. But a collected tree earns no more light, so choose your moment.",
  "tutorial.score": "Scoring",
  "tutorial.score.text":
    "The game ends after 18 rounds, when the sun has gone round three times. This is your last turn.",
  "tutorial.score.task": "Keep your light, and end your turn.",
  "tutorial.score.after":
    "Your score is your tokens, plus a point for every 3 light left. In a tie, more pieces in the forest win.",
  "tutorial.done": "That is the whole game",
  "tutorial.done.text":
    "Catch light, grow towards the middle, and collect before the sun sets for good.",
  "tutorial.play": "Play the beginner bot",
  "tutorial.return": "Back to your table",
};
