export default {
  "home.headline": "Grow a forest with friends",
  "home.lead":
    "The board game of sunlight and shade, for two to four players. Send a link and play, with no account.",
  "home.host": "Play with friends",
  "home.play_bot": "Play a bot",
  "home.bot_level": "The bot’s level",
  "home.your_turn_at": {
    one: "It is your turn at a table",
    other: "It is your turn at {count} tables",
  },
  "home.my_tables": "Your tables",
  "home.public_tables": "Public tables",
  "home.more": "Show more",
  "home.seats_free": { one: "{count} seat free", other: "{count} seats free" },
  "home.about_to_start": "About to start",
  "home.playing": "Round {round} · {name} to play",
  "home.won": { one: "{names} won", other: "{names} shared the win" },
  "home.no_winner": "No winner",
  "home.your_turn": "Your turn",
  "home.join": "Join",
  "home.watch": "Watch",
  "home.about": "How a forest is won",
  "home.light": "Catch the light",
  "home.light_text":
    "Each round, your trees turn sunshine into light. Spend it on seeds and on growing taller.",
  "home.shade": "Mind the shadows",
  "home.shade_text":
    "The sun circles the forest, and a tree in the shade earns nothing. Stand where your rivals least want you.",
  "home.harvest": "Know when to let go",
  "home.harvest_text":
    "Collect a tall tree for points: the nearer the middle, the more. No dice, no cards, nothing hidden.",
  "home.read_rules": "Read the rules",
  "home.have_record": "Have a saved game?",
  "record.open": "Open a record",
  "record.text": "Step through a saved game, see where it was won, or play on from any position.",
  "record.choose": "Choose a file",
  "record.paste": "Or paste the record",
  "record.submit": "Open",
  "home.demo":
    "The forest in the middle of a game: four kinds of tree on 37 spaces, and their shadows.",
  "home.move_sun": "Move the sun",
};
