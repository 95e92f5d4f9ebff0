export default {
  "sheet.log": "Züge",
  "sheet.keys": "Tastatur",
  "sheet.stacks": "Punktemarken",
  "sheet.stacks.note":
    "Wer einen großen Baum erntet, erhält die erste Marke für die Blätter seines Feldes. Gibt es keine, kommt sie vom nächsten Stapel mit weniger Blättern.",
  "sheet.empty": "Leer",
  "sheet.board.note":
    "Neben jeder Figur: wie viele verfügbar sind. Darunter: die Preise im Vorrat, golden, wo eine Figur wartet.",
  "sheet.income": "Nächstes Licht",
  "sheet.pieces": "Figuren im Wald",
  "keys.move": "Durch den Wald gehen",
  "keys.choose": "Feld wählen; noch einmal zum Spielen",
  "keys.cancel": "Auswahl aufheben",
  "keys.buy": "Samen oder Baum wählen; noch einmal zum Kaufen",
  "keys.end": "Zug beenden",
  "keys.undo": "Zurücknehmen",
  "keys.sun": "Sonnenuhr drehen; mit Umschalt zurück",
  "keys.type": "Aktion eintippen",
  "keys.forest": "Zum Wald springen",
  "keys.next": "Am geteilten Bildschirm übernehmen",
  "keys.hint": "Um einen Tipp bitten",
  "keys.point": "Auf das Feld zeigen",
  "keys.log": "Züge zeigen",
  "keys.replay": "Zurückblicken und zurückkehren",
  "keys.help": "Diese Übersicht zeigen",
  "keys.typed":
    "Eintippen kannst du: place a1 (setzen), buy seed, small, medium oder tall (kaufen), plant b2 c3 oder nur plant c3 (säen), grow b2 (wachsen), collect d4 (ernten), undo (zurück), end (beenden).",
  "keys.in_replay":
    "Im Rückblick, außerhalb des Waldes: ← → gehen eine Aktion weiter, mit Umschalt einen Zug, ↑ ↓ eine Runde. Pos1 und Ende springen an die Enden, A spielt von selbst ab.",
};
