export default {
  "webhook.text":
    "Die Gruppe kann neue Tische, Züge in langsamen Partien und Ergebnisse in einem Kanal posten. Alle dort sehen die Namen und die Links zum Zuschauen.",
  "webhook.discord":
    "Wähle in den Einstellungen des Kanals „Integrationen“, erstelle einen Webhook und kopiere seine URL.",
  "webhook.slack":
    "Erstelle eine App mit „Incoming Webhooks“, füge einen Webhook für den Kanal hinzu und kopiere seine URL.",
  "webhook.url": "Webhook-URL",
  "webhook.format": "Welches Format versteht er?",
  "webhook.connect": "Verbinden",
  "webhook.connected":
    "Mit einem {service}-Kanal verbunden. Die URL ist geheim und wird nicht mehr angezeigt.",
  "webhook.opened": "Ein Tisch wurde eröffnet",
  "webhook.waiting": "Eine langsame Partie wartet auf jemanden",
  "webhook.ended": "Eine Partie ist zu Ende",
  "webhook.test": "Test senden",
  "webhook.sent": "Der Test wurde gesendet.",
  "webhook.disconnect": "Trennen",
  "webhook.gone":
    "Diesen Webhook gibt es nicht mehr, daher wird nichts mehr gepostet. Trenne ihn und verbinde einen neuen.",
  "webhook.refused": "Der letzte Beitrag wurde mit Status {status} abgelehnt.",
  "webhook.unreachable": "Der letzte Beitrag hat den Dienst nicht erreicht.",
  "webhook.news": "Spieleabende, Saisons und Korrekturen",
  "webhook.disconnect_text":
    "Es wird nichts mehr gepostet, und die URL wird vergessen. Zum erneuten Verbinden brauchst du sie aus dem Kanal.",
};
