export default {
  "nudge.give": "Nudge {name}",
  "nudge.given": "You have nudged {name}.",
  "nudge.got": "A nudge from {names}: it is your turn.",
  "away.title": "Slow games",
  "away.menu": "Days away",
  "away.text":
    "On these days, your time stands still in all your slow games. You have {count} of a year’s 30 left.",
  "away.first": "First day",
  "away.last": "Last day",
  "away.go": "Mark these days",
  "away.own": "You are away from {first} to {last}.",
  "away.cancel": "I’m not going",
  "away.back": "I’m back",
  "away.chat": "Tell me of chat lines",
  "away.chat_help": "Those of the other players, where notifications are on.",
};
