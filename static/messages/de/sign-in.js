export default {
  "arrive.title": "Auf diesem Gerät spielen",
  "arrive.text":
    "Dieser Link bringt die Plätze und Partien von {name} in diesen Browser. Benutze ihn nur, wenn du das bist.",
  "arrive.confirm": "Hier weiterspielen",
  "arrive.same": "Du bist hier schon {name}",
  "arrive.same_text":
    "Dieser Browser hat alle deine Tische. Nichts wurde geändert oder verbraucht.",
  "arrive.choose": "Als {name} weitermachen?",
  "arrive.choose_text":
    "Dieser Browser spielt als {other} ({own_tables}). Du meldest dich als {name} an ({tables}).",
  "arrive.tables": { one: "{count} Tisch", other: "{count} Tische" },
  "arrive.merge": "Beide zusammenführen",
  "arrive.merge_help": "Alles bleibt. Die Plätze und Partien dieses Browsers gehen an {name}.",
  "arrive.switch": "Wechseln",
  "arrive.switch_help": "Dieser Browser vergisst die Tische, die er als {other} hat.",
  "arrive.merge_warning":
    "Führe sie nur zusammen, wenn du beide bist. Das lässt sich nicht rückgängig machen.",
  "arrive.spent": "Dieser Link gilt nicht mehr",
  "arrive.spent_text":
    "Ein Gerätelink gilt einmal, zehn Minuten lang, und ein neuerer hebt ihn auf. Erstelle in den Einstellungen deines anderen Geräts einen neuen, oder nimm deinen Notfallschlüssel.",
  "arrive.elsewhere": "Nicht auf diesem Gerät",
  "arrive.companion": "Mach nur weiter, wenn dies ab jetzt das eigene Gerät von {name} sein soll.",
};
