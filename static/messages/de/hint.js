export default {
  "hint.thinking": "Der Bot überlegt …",
  "hint.title": "Tipp: {advice}",
  "hint.next": "Zeigen",
  "hint.do.place": "Baum auf {space} setzen",
  "hint.do.buy": "{piece} kaufen",
  "hint.do.plant": "von {from} auf {space} säen",
  "hint.do.grow": "{space} wachsen lassen",
  "hint.do.collect": "{space} ernten",
  "hint.do.end": "Zug beenden",
  "hint.setup_income": "Mit einem Baum auf {space} bringen deine Bäume {light} Licht je Umlauf",
  "hint.collect": "Erntet {points} Punkte",
  "hint.more_light": {
    one: "+{light} Licht in der nächsten Runde",
    other: "+{light} Licht in den nächsten {count} Runden",
  },
  "hint.shade_rivals": {
    one: "Nimmt den anderen nächste Runde {light} Licht",
    other: "Nimmt den anderen {light} Licht in {count} Runden",
  },
  "hint.avoid_waste": "Nutzt {light} Licht, das über {limit} verfallen würde",
  "hint.ready_to_collect": "{space} ist ab dem nächsten Zug erntereif, derzeit für {points} Punkte",
  "hint.toward_token": "{space} ist {turns} Züge von einer Marke entfernt, derzeit {points} Punkte",
  "hint.claim_space": {
    one: "Sichert {space}, ein Feld mit {count} Blatt",
    other: "Sichert {space}, ein Feld mit {count} Blättern",
  },
  "hint.buy_ahead": "Kauft {piece} für einen späteren Zug",
  "hint.save_light": "Spart {light} Licht, um im nächsten Zug {next} zu haben",
  "hint.nothing_to_do":
    "Mit {light} Licht geht nichts mehr; im nächsten Zug solltest du {next} haben",
  "hint.final_light": "Endet mit {light} Licht; das zählt {points}",
  "hint.tie_break": "Lässt dir {pieces} im Wald; bei Gleichstand gewinnen die meisten Figuren",
  "hint.title_more": {
    one: "Tipp: {advice} und {count} weitere Aktion",
    other: "Tipp: {advice} und {count} weitere Aktionen",
  },
};
