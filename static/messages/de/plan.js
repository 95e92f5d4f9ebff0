export default {
  "plan.title": "Dein Plan für Runde {round}",
  "plan.note":
    "Spiele deinen nächsten Zug vorab, mit dem Licht, das du dann hast. Nur du siehst ihn.",
  "plan.kept": "{name} ist am Zug. Dein Plan:",
  "plan.ready": "Du bist dran. So spielen und beenden?",
  "plan.ready_in_part": "Du bist dran. Der Plan ist durchkreuzt.",
  "plan.spoiled": "„{step}“ geht nicht: {why}",
  "plan.play": "Plan spielen",
  "plan.play_rest": "Rest spielen",
  "plan.drop": "Plan verwerfen",
  "plan.clear": "Leeren",
  "plan.mend": "Bereinigen",
  "plan.done": "Fertig",
  "plan.on_timeout": "Bei Zeitablauf spielen",
};
