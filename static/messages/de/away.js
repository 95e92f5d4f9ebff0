export default {
  "away.title.table": "Dieser Tisch ist nicht erreichbar",
  "away.title.invite": "Diese Einladung lässt sich gerade nicht öffnen",
  "away.title.group": "Diese Gruppe ist nicht erreichbar",
  "away.title.evening": "Dieser Abend ist nicht erreichbar",
  "away.title.page": "Diese Seite ist nicht erreichbar",
  "away.text":
    "Der Server ist gerade weg, oder du hast keine Verbindung. Die Seite öffnet sich von selbst, sobald er antwortet.",
  "away.home":
    "Der Server ist gerade weg, oder du hast keine Verbindung. Tische müssen warten, aber du kannst üben, die Regeln lesen und spielen lernen.",
  "away.note": "Der Server ist nicht erreichbar. Sobald er zurück ist, geht es hier weiter.",
  "away.practise": "Solange üben",
  "away.theirs": "Ansehen, was an seiner Stelle antwortet",
};
