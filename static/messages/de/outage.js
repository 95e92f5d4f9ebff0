export default {
  "outage.title.table": "Dieser Tisch ist nicht erreichbar",
  "outage.title.invite": "Diese Einladung lässt sich gerade nicht öffnen",
  "outage.title.group": "Diese Gruppe ist nicht erreichbar",
  "outage.title.evening": "Dieser Abend ist nicht erreichbar",
  "outage.title.page": "Diese Seite ist nicht erreichbar",
  "outage.text":
    "Der Server ist gerade weg, oder du hast keine Verbindung. Die Seite öffnet sich von selbst, sobald er antwortet.",
  "outage.home":
    "Der Server ist gerade weg, oder du hast keine Verbindung. Tische müssen warten, aber du kannst üben, die Regeln lesen und spielen lernen.",
  "outage.note": "Der Server ist nicht erreichbar. Sobald er zurück ist, geht es hier weiter.",
  "outage.practise": "Solange üben",
  "outage.theirs": "Ansehen, was an seiner Stelle antwortet",
};
