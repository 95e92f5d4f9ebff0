export default {
  "settings.language": "Sprache",
  "settings.theme": "Aussehen",
  "settings.theme.system": "Automatisch",
  "settings.theme.light": "Tag",
  "settings.theme.dark": "Abend",
  "settings.sound": "Ton",
  "settings.auto_end": "Zug automatisch beenden",
  "settings.auto_end_help": "Wenn du nichts anderes mehr tun kannst.",
  "settings.install": "Als App installieren",
  "push.label": "Benachrichtigen, wenn ich dran bin",
  "push.help": "Für langsame Partien, auch wenn diese Seite geschlossen ist.",
  "push.needs_https": "Benachrichtigungen brauchen eine HTTPS-Adresse, und diese Seite hat keine.",
  "push.unsupported":
    "Dieser Browser bietet keine an. Füge die Seite auf dem iPhone zuerst zum Home-Bildschirm hinzu.",
  "push.blocked": "Benachrichtigungen dieser Seite sind in den Browsereinstellungen blockiert.",
  "push.offer": "Diese Partie dauert Tage. Sollen wir Bescheid geben, wenn du dran bist?",
  "push.accept": "Ja, gern",
  "push.decline": "Nein, danke",
  "push.enabled": "Du wirst benachrichtigt, wenn du dran bist.",
  "device.open": "Auf anderem Gerät spielen",
  "device.how":
    "Scanne den Code mit deinem anderen Gerät oder öffne dort den Link. Danach spielen beide Geräte als du.",
  "device.qr": "QR-Code des Gerätelinks",
  "device.link": "Gerätelink",
  "device.warning":
    "Behalte ihn für dich: Wer ihn öffnet, kann auf deinen Plätzen spielen. Er gilt einmal und läuft bald ab.",
  "device.renew": "Neuen Link erstellen",
};
