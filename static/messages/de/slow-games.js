export default {
  "nudge.give": "{name} anstupsen",
  "nudge.given": "Du hast {name} angestupst.",
  "nudge.got": "Ein Stups von {names}: Du bist am Zug.",
  "away.title": "Langsame Partien",
  "away.menu": "Urlaubstage",
  "away.text":
    "An diesen Tagen steht deine Zeit in all deinen langsamen Partien still. Von 30 im Jahr hast du noch {count}.",
  "away.first": "Erster Tag",
  "away.last": "Letzter Tag",
  "away.go": "Diese Tage eintragen",
  "away.own": "Du bist vom {first} bis {last} im Urlaub.",
  "away.cancel": "Doch kein Urlaub",
  "away.back": "Bin zurück",
  "away.chat": "Über Chatzeilen benachrichtigen",
  "away.chat_help": "Die der Mitspielenden, wo Benachrichtigungen an sind.",
};
