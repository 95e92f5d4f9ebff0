export default {
  "summary.rounds": "{count} rounds",
  "summary.shade_blocks": "Shade stops growth",
  "summary.last_light": "Last light",
  "summary.hints": "Hints on",
  "summary.seated_order": "Fixed order",
  "summary.no_spectators": "No spectators",
  "summary.public": "Public",
  "pace.untimed": "No clock",
  "pace.clock": "{bank} + {increment}",
  "pace.minutes": "{count} min",
  "pace.seconds": "{count} s",
  "pace.days": { one: "{count} day a turn", other: "{count} days a turn" },
};
