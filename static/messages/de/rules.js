export default {
  "rules.title": "Die Regeln",
  "rules.learn": "Spielend lernen",
  "rules.aim": "Die Idee",
  "rules.aim.text":
    "Zwei bis vier Personen teilen sich einen Wald. Deine Bäume fangen Licht, Licht bezahlt mehr und höhere Bäume, und einen großen Baum kannst du für Punkte ernten. Nichts ist verborgen, und nichts ist Glück.",
  "rules.aim.forest":
    "Der Wald hat 37 Felder in vier Ringen. Die Blätter auf einem Feld, eines am Rand und vier im Herzen, zeigen, wie viel ein Baum dort einbringt.",
  "rules.aim.setup":
    "Zu Beginn setzen alle der Reihe nach kostenlos einen kleinen Baum an den Rand. Dann tun es alle noch einmal, in derselben Reihenfolge.",
  "rules.aim.caption": "Schatten fallen in geraden Linien von der Sonne weg.",
  "rules.aim.alt":
    "Ein Wald aus 37 Feldern, mit der Sonne an der Ecke oben links und Schatten, die von ihr wegfallen",
  "rules.sun": "Sonne und Schatten",
  "rules.sun.text":
    "Jede Runde beginnt mit Licht. Die Sonne zieht im Uhrzeigersinn eine Ecke weiter (außer in der ersten Runde), und ihre Strahlen durchqueren den ganzen Wald in geraden Linien. Ein kleiner Baum bringt 1 Licht, ein mittlerer 2 und ein großer 3.",
  "rules.sun.shadow":
    "Der Schatten eines Baums bedeckt so viele Felder, wie der Baum hoch ist. Ein Baum im Schatten eines mindestens gleich hohen ist beschattet und bringt nichts. Wem die beiden gehören, ist egal, und auch ein beschatteter Baum wirft seinen Schatten.",
  "rules.sun.limit": "Du kannst 20 Licht halten. Mehr verfällt.",
  "rules.shaded.caption": "Der mittlere Ahorn beschattet beide Eichen.",
  "rules.taller.caption":
    "Die Pappel überragt den kleinen Schatten, und ihr eigener erreicht die Fichte.",
  "rules.turn": "Dein Zug",
  "rules.turn.text":
    "Dann haben alle einen Zug, und jede Runde beginnt die nächste Person. Mach so viele Aktionen, wie du bezahlen kannst, in beliebiger Reihenfolge, und behalte das übrige Licht.",
  "rules.plant": "Säen, für 1 Licht.",
  "rules.plant.text":
    "Lege einen Samen auf ein leeres Feld, höchstens so viele Schritte von einem deiner Bäume entfernt, wie dieser hoch ist. Der Weg darf abbiegen und über andere Figuren führen.",
  "rules.grow": "Wachsen, für 1, 2 oder 3 Licht.",
  "rules.grow.text":
    "Tausche eine deiner Figuren gegen die nächste Größe und bezahle die Höhe des neuen Baums.",
  "rules.collect": "Ernten, für 4 Licht.",
  "rules.collect.text":
    "Nimm einen deiner großen Bäume aus dem Wald und erhalte die oberste Marke für die Blätter seines Feldes.",
  "rules.buy": "Kaufen, zum angezeigten Preis.",
  "rules.buy.text": "Mach eine Figur aus deinem Vorrat verfügbar. Du darfst sie sofort nutzen.",
  "rules.turn.once":
    "Jedes Feld nimmt je Zug nur an einer Aktion teil. Säen benutzt zwei Felder: das des Baums und das des Samens. Eine Figur kann also nicht zweimal in einem Zug wachsen, und auf ein eben geerntetes Feld kannst du nicht gleich säen.",
  "rules.life.caption": "Das Leben eines Baums und das Licht für jeden Schritt.",
  "rules.reach.caption": "Ein mittlerer Baum erreicht jedes Feld bis zu zwei Schritte weit.",
  "rules.reach.alt": "Eine mittlere Eiche; die Felder bis zu zwei Schritte entfernt sind markiert",
  "rules.stock": "Deine Figuren",
  "rules.stock.text":
    "Zum Säen oder Wachsen muss die Figur verfügbar sein. Einige hast du von Anfang an; die anderen warten im Vorrat, und du kaufst von jeder Größe die günstigste zuerst.",
  "rules.stock.full":
    "Eine Figur, die den Wald verlässt, kommt auf den teuersten freien Platz im Vorrat und muss neu gekauft werden. Ist kein Platz frei, verlässt sie das Spiel.",
  "rules.piece": "Figur",
  "rules.starting": "Anfangs verfügbar",
  "rules.prices": "Preise im Vorrat",
  "rules.seed": "Samen",
  "rules.small": "Klein",
  "rules.medium": "Mittel",
  "rules.tall": "Groß",
  "rules.end": "Gewinnen",
  "rules.end.text":
    "Das Grundspiel endet mit dem letzten Zug von Runde 18, wenn die Sonne dreimal herum ist. Zähle deine Marken zusammen, dazu einen Punkt für je volle 3 Licht. Die meisten Punkte gewinnen.",
  "rules.end.tie":
    "Bei Gleichstand gewinnt, wer mehr Samen und Bäume im Wald hat. Ist auch das gleich, wird der Sieg geteilt.",
  "rules.end.empty":
    "Ist ein Stapel leer, kommt die Marke vom nächsten Stapel mit weniger Blättern, der noch eine hat. Hat keiner eine, darfst du trotzdem ernten, erhältst aber keine Marke. Zu zweit ist der Stapel mit 4 Blättern von Anfang an leer.",
  "rules.stack": {
    one: "Marken für {count} Blatt: {list}",
    other: "Marken für {count} Blätter: {list}",
  },
  "rules.options": "Optionen",
  "rules.options.text":
    "Wer den Tisch eröffnet, kann jede einschalten. Die ersten beiden sind das veröffentlichte Spiel für Fortgeschrittene.",
  "rules.revolutions": "Vier Umläufe.",
  "rules.revolutions.text": "Das Spiel dauert 24 Runden.",
  "rules.shade_blocks": "Schatten blockiert.",
  "rules.shade_blocks.text":
    "Eine beschattete Figur, auch ein Samen, kann weder wachsen noch säen. Es zählt der Wald, wie er in dem Moment steht. Einen beschatteten Baum ernten und in einen Schatten säen darfst du weiterhin.",
  "rules.last_light": "Letztes Licht.",
  "rules.last_light.text":
    "Nach dem letzten Zug zieht die Sonne noch einmal weiter, und es gibt Licht vor der Wertung.",
  "rules.options.note":
    "Veröffentlichte Zusammenfassungen sind uneins, wann genau das Spiel endet, darum gibt es beide Lesarten. Die Einzelheiten zum blockierenden Schatten und zu leeren Stapeln sind die Spielweise dieser Seite; deine Schachtel kann abweichen.",
  "rules.screen": "Den Bildschirm lesen",
  "rules.forecast": "Die nächste Sonne.",
  "rules.forecast.text":
    "Die gestrichelte Scheibe am Rand zeigt, wohin die Sonne als Nächstes zieht, und die Sonnenuhr dreht sie weiter. Wählst du eine Aktion, zeigt ein Mond jede Figur, die dadurch in den Schatten gerät, und eine kleine Sonne jede, die frei wird.",
  "rules.marks": "Markierungen.",
  "rules.marks.text":
    "Ein weißer Ring ist eine Figur, die handeln kann, ein Haken ein in diesem Zug benutztes Feld und ein gepunkteter lila Ring ein Feld, auf dem andere gerade gespielt haben. Die Fahne zeigt, wer die nächste Runde beginnt.",
  "rules.trees": "Bäume.",
  "rules.trees.text":
    "Ein Baum hat so viele Kronen, wie er hoch ist. In der Sonne funkelt er, im Schatten ist er dunkel.",
  "rules.labels": "Felder.",
  "rules.labels.text":
    "Je mehr Blätter ein Feld hat, desto dunkler ist sein Boden. Wähle ein Feld, um Namen, Blätter und die Marke zu sehen, die es einbrächte. Eine Einstellung beschriftet alle.",
  "rules.house": "Hausregeln",
  "rules.house.text": "Diese beiden stammen von uns, nicht aus dem veröffentlichten Spiel.",
  "rules.short": "Das kurze Spiel.",
  "rules.short.text": "Die Sonne geht zweimal herum, und das Spiel dauert 12 Runden.",
  "rules.handicap": "Vorgaben.",
  "rules.handicap.text":
    "Wer eine Vorgabe hat, bis zu 36, erhält in jedem Umlauf so viel Extralicht, verteilt auf seine sechs Runden. Es kommt mit dem Licht der Bäume, und die Grenze von 20 gilt für die Summe. Beim letzten Licht gibt es keines.",
  "rules.handicap.caption": "Eine Vorgabe von 9, Runde für Runde.",
  "tips.title": "Tipps",
  "tips.shade": "Der Schatten von heute ist die Sonne von morgen.",
  "tips.shade.text":
    "Drei Runden später kommt das Licht von der anderen Seite, und wer dich jetzt beschattet, steht dann hinter dir.",
  "tips.save": "Spare für einen großen Zug.",
  "tips.save.text":
    "Licht bleibt dir, bis zu 20. Ein großer Baum im richtigen Moment ist mehr wert als drei Samen, die du nicht brauchst.",
  "tips.spare": "Behalte den zusätzlichen mittleren Baum.",
  "tips.spare.text":
    "Einen Samen oder kleinen Baum an den vollen Vorrat zu verlieren macht wenig. Mittlere hast du nur vier, also kaufe einen, bevor dein erster groß wird.",
  "tips.tall": "Ein großer Baum bringt Licht, bis er geerntet wird.",
  "tips.tall.text":
    "Ernte für die bessere Marke oder um die Figur wieder zu nutzen, aber nicht nur, weil es geht.",
  "tips.late": "Ein Samen braucht vier weitere Züge bis zu den Punkten.",
  "tips.late.text":
    "Drei zum Wachsen und einen zum Ernten. Ein Samen aus den letzten vier Runden kann nur noch ein Feld halten oder einen Gleichstand entscheiden.",
};
