export default {
  "seating.title": "Auf Tische verteilen",
  "seating.offer": "Ihr seid zu {count}.",
  "seating.late": {
    one: "{count} Person ist dazugekommen.",
    other: "{count} Personen sind dazugekommen.",
  },
  "seating.again": "Neu verteilen",
  "seating.who": "Wer spielt mit",
  "seating.players": "Wer spielt mit: {count}",
  "seating.by": "Verteilen nach",
  "seating.by_rotation": "Rotation",
  "seating.by_lot": "Los",
  "seating.by_rating": "Wertung",
  "seating.help_rotation":
    "Wer sich am seltensten begegnet ist, sitzt zusammen, und jeder darf mal anfangen.",
  "seating.help_lot": "Der Zufall entscheidet.",
  "seating.help_rating": "Ähnlich Starke sitzen zusammen.",
  "seating.help": "Zum Umsetzen tippe jemanden an und dann einen anderen Platz.",
  "seating.table": "Tisch {number}",
  "seating.move_to": "An Tisch {number} setzen",
  "seating.game": "Partie",
  "seating.round": "Das ist Spieltag {round} der Saison.",
  "seating.replaces": {
    one: "Das ersetzt {count} Tisch, der noch nicht begonnen hat.",
    other: "Das ersetzt {count} Tische, die noch nicht begonnen haben.",
  },
  "seating.too_few": "Wähle mindestens {count} Mitspielende.",
  "seating.open": { one: "{count} Tisch eröffnen", other: "{count} Tische eröffnen" },
  "holding.title": "Plätze reservieren",
  "holding.text":
    "Wähle eine bis drei weitere Personen. Die Partie beginnt, sobald alle zugesagt haben.",
  "holding.open": "Tisch eröffnen",
};
