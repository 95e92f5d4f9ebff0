export default {
  "summary.rounds": "{count} Runden",
  "summary.shade_blocks": "Schatten bremst",
  "summary.last_light": "Letztes Licht",
  "summary.hints": "Mit Tipps",
  "summary.seated_order": "Feste Reihenfolge",
  "summary.no_spectators": "Keine Zuschauer",
  "summary.public": "Öffentlich",
  "pace.untimed": "Ohne Uhr",
  "pace.clock": "{bank} + {increment}",
  "pace.minutes": "{count} Min.",
  "pace.seconds": "{count} s",
  "pace.days": { one: "{count} Tag pro Zug", other: "{count} Tage pro Zug" },
};
