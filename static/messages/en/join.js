export default {
  "join.invited_by": "{name} invites you to play",
  "join.invited": "You are invited to play",
  "join.what":
    "Grow trees, catch the sun and shade your rivals. New to it? You can learn while you wait.",
  "join.sit": "Take a seat",
  "join.just_watch": "Just watch",
  "join.watch": "Watch the game",
  "join.see_result": "See how it ended",
  "join.lobby": "This table is full",
  "join.lobby_text": "Every seat is taken. You can watch and chat, or ask the host to make room.",
  "join.playing": "This game has started",
  "join.playing_text": "The first trees are in the ground. You are welcome to watch and chat.",
  "join.finished": "This game is over",
  "join.finished_text": "You can look at the final forest and replay the game.",
  "join.no_spectators": "There is no seat to take, and this table plays without spectators.",
  "join.look_again": "Look for a free seat",
  "join.unknown": "This invite leads nowhere",
  "join.unknown_text":
    "It may be mistyped, or it was renewed or has expired. Check the code, or ask your host for the current one.",
  "join.trouble": "That did not work",
  "join.retry": "Try again",
  "gone.page": "Lost in the woods",
  "gone.page_text": "There is no page at this address. Part of the link may be missing.",
  "gone.table": "There is no table here",
  "gone.table_text": "Part of the link may be missing, or the table expired before its game began.",
  "gone.removed": "You have been removed",
  "gone.removed_text":
    "The host has removed you from this table. You can always open one of your own.",
  "gone.private": "This table is for its players",
  "gone.private_text": "The host has turned spectators off.",
  "ask.title": "Ask for a seat",
  "ask.text":
    "If this browser has forgotten you, the table can give you your seat back. If you are late, ask for a bot’s.",
  "ask.which": "Which seat?",
  "ask.name": "The name you played under",
  "ask.confirm": "Ask the table",
  "ask.waiting": "The table has been asked",
  "ask.waiting_text":
    "The game opens here as soon as they agree. If nothing happens, they are away or have said no.",
  "ask.back": "Stop waiting",
  "arrive.title": "Play on this device",
  "arrive.text":
    "This link brings your name and your seats to this browser. Use it only if it was made for you.",
  "arrive.replaces":
    "This browser plays as {name}. If the link is for someone else, it will forget {name} and those seats.",
  "arrive.confirm": "Continue here",
  "arrive.spent": "This link no longer works",
  "arrive.spent_text":
    "A device link works once, and only for a short while. Make a new one in the settings on your other device.",
};
