export default {
  "tutorial.title": "Spielen lernen",
  "tutorial.learner": "Deine Seite",
  "tutorial.rival": "Rivale",
  "tutorial.back": "Zurück",
  "tutorial.next": "Weiter",
  "tutorial.skip": "Auslassen",
  "tutorial.passed": "Gut gemacht",
  "tutorial.go_on": "Wähle „Weiter“, wenn du so weit bist.",
  "tutorial.miss": "Nicht {space}: {what}.",
  "tutorial.light": "Licht",
  "tutorial.light.text":
    "Du spielst die grünen Eichen. Bäume fangen Licht, und mit Licht bezahlst du alles. Alle beginnen mit zwei kleinen Bäumen am Rand.",
  "tutorial.light.task": "Wähle ein markiertes Feld, dann „Setzen“.",
  "tutorial.light.after":
    "Jede Runde bringt jeder Baum in der Sonne Licht: klein 1, mittel 2, groß 3. Zähle seine Kronen.",
  "tutorial.shadows": "Schatten",
  "tutorial.shadows.text":
    "Ein Schatten ist so lang, wie sein Baum hoch ist. Ein Baum im Schatten eines mindestens gleich hohen bringt nichts.",
  "tutorial.shadows.task": "Welche deiner Eichen bringt nichts? Wähle sie.",
  "tutorial.shadows.after":
    "Genau: Sie ist dunkel und funkelt nicht. Deine mittlere Eiche steht auch in einem Schatten, überragt aber den Ahorn und bringt Licht.",
  "tutorial.dial": "Sonnenuhr",
  "tutorial.dial.text":
    "Jede Runde zieht die Sonne im Uhrzeigersinn eine Ecke weiter. Die Sonnenuhr zeigt dein Licht in den kommenden Runden.",
  "tutorial.dial.task": "Wähle auf der Sonnenuhr Runde 6.",
  "tutorial.dial.after":
    "Die Schatten wandern, und deine Eiche in der Mitte kommt in die Sonne. Was du jetzt tust, zählt bei der nächsten Sonne.",
  "tutorial.sun": "Züge",
  "tutorial.sun.text":
    "In deinem Zug tust du so viel, wie dein Licht bezahlt, oder nichts. Waren alle am Zug, zieht die Sonne weiter.",
  "tutorial.sun.task": "Beende deinen Zug und sieh zu, wie das Licht kommt.",
  "tutorial.sun.after":
    "Übriges Licht behältst du, bis zu 20. Jede Runde beginnt die nächste Person.",
  "tutorial.plant": "Säen",
  "tutorial.plant.text":
    "Für 1 Licht wirft ein Baum einen Samen so viele Felder weit, wie er hoch ist. Felder mit mehr Blättern bringen am Ende mehr.",
  "tutorial.plant.task": "Wähle eine Eiche, dann ein markiertes Feld, und säe.",
  "tutorial.plant.from": "Die Eiche auf {space} erreicht die markierten Felder.",
  "tutorial.plant.after":
    "Ein Samen bringt kein Licht und wirft keinen Schatten, aber das Feld gehört dir.",
  "tutorial.grow": "Wachsen",
  "tutorial.grow.text":
    "Beim Wachsen tauschst du eine Figur gegen die nächste Größe: Klein kostet 1 Licht, mittel 2 und groß 3.",
  "tutorial.grow.task": "Wähle deine Eichel auf d3 und lass sie wachsen.",
  "tutorial.grow.after":
    "Jetzt ist sie ein Baum. Er bringt ab der nächsten Runde Licht und wirft selbst Schatten.",
  "tutorial.once": "Einmal je Zug",
  "tutorial.once.text": "Du hast noch Licht. Kann der neue Baum gleich noch einmal wachsen?",
  "tutorial.once.task": "Wähle die Eiche auf d3, um es herauszufinden.",
  "tutorial.once.after":
    "Nein: Jedes Feld nimmt je Zug an einer Aktion teil, ein Haken zeigt es. Säen benutzt das Feld des Baums und das des Samens.",
  "tutorial.buy": "Kaufen",
  "tutorial.buy.text":
    "Säen und Wachsen brauchen je eine Figur. Die Reihe unten zeigt, wie viele bereitstehen und was eine weitere aus deinem Vorrat kostet.",
  "tutorial.buy.task": "Wähle dort den mittleren Baum und kaufe ihn.",
  "tutorial.buy.after":
    "Kaufen und Wachsen geht auch in einem Schritt. Eine ersetzte Figur kehrt in den Vorrat zurück; ist der voll, verlässt sie das Spiel.",
  "tutorial.block": "Beschatten",
  "tutorial.block.text":
    "Nächste Runde scheint die Sonne von links. Wähle eine deiner Eichen, und du siehst, wie ihr Wachsen das nächste Licht aller ändert.",
  "tutorial.block.task": "Lass die Eiche wachsen, die einen Ahorn beschatten wird.",
  "tutorial.block.miss": "{space} würde keinen Ahorn beschatten. Versuch eine andere.",
  "tutorial.block.after":
    "Ein Licht mehr für dich und zwei weniger für den Rivalen. So gewinnt man Spiele.",
  "tutorial.collect": "Ernten",
  "tutorial.collect.text":
    "Punkte kommen von großen Bäumen. Für 4 Licht nimmst du einen aus dem Wald und erhältst die oberste Marke für die Blätter seines Feldes.",
  "tutorial.collect.task": "Ernte die Eiche, die mehr Punkte bringt.",
  "tutorial.collect.miss": "{space} hat weniger Blätter, also die kleinere Marke.",
  "tutorial.collect.after":
    "19 Punkte! Die besten Marken jedes Stapels gehen zuerst. Ein geernteter Baum bringt aber kein Licht mehr, also wähle den Moment gut.",
  "tutorial.score": "Wertung",
  "tutorial.score.text":
    "Das Spiel endet nach 18 Runden, wenn die Sonne dreimal herum ist. Dies ist dein letzter Zug.",
  "tutorial.score.task": "Behalte dein Licht und beende deinen Zug.",
  "tutorial.score.after":
    "Es zählen deine Marken und ein Punkt für je 3 übrige Licht. Bei Gleichstand gewinnen mehr Figuren im Wald.",
  "tutorial.done": "Das ist das ganze Spiel",
  "tutorial.done.text":
    "Fang Licht, wachse zur Mitte und ernte, bevor die Sonne für immer untergeht.",
  "tutorial.play": "Gegen den Anfänger-Bot spielen",
  "tutorial.return": "Zurück an deinen Tisch",
};
