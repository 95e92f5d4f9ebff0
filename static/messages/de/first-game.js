export default {
  "first.goal":
    "Ernte große Bäume für Punkte, am besten in der Mitte. Bäume in der Sonne bringen das Licht dafür.",
  "first.shade":
    "Dein markierter Baum bekam kein Licht: Ein mindestens gleich großer beschattet ihn.",
  "first.sun": "Die Sonne wandert. Die Sonnenuhr zeigt dein kommendes Licht.",
  "first.buy":
    "Zum Wachsen muss die nächste Größe bereit sein. Sonst kaufst du sie aus dem Vorrat.",
  "first.tall": "Ernte große Bäume in einem späteren Zug für 4 Licht. Mehr Blätter, mehr Punkte.",
  "first.last": "Letzte Runde: Ernte! Stehende Bäume zählen nichts, 3 Licht sind ein Punkt.",
  "first.ok": "OK",
  "first.off": "Nie mehr",
  "first.extra": "Deine Vorgabe bringt dir Extralicht. Auf der Sonnenuhr ist es blau.",
};
