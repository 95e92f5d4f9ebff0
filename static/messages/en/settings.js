export default {
  "settings.language": "Language",
  "settings.theme": "Theme",
  "settings.theme.system": "Automatic",
  "settings.theme.light": "Day",
  "settings.theme.dark": "Dusk",
  "settings.sound": "Sound",
  "settings.auto_end": "End my turn automatically",
  "settings.auto_end_help": "When there is nothing else you could do.",
  "settings.install": "Install as an app",
  "push.label": "Notify me on my turn",
  "push.help": "For slow games, even when this page is closed.",
  "push.needs_https": "Notifications need an HTTPS address, and this site has none.",
  "push.unsupported":
    "This browser offers none. On an iPhone, first add this page to the home screen.",
  "push.blocked": "Notifications from this site are blocked in the browser’s settings.",
  "push.offer": "This game takes days. Shall we tell you when it is your turn?",
  "push.accept": "Notify me",
  "push.decline": "No, thanks",
  "push.enabled": "You will be notified on your turn.",
  "device.open": "Play on another device",
  "device.how":
    "Scan this with your other device, or open the link there. Both devices then play as you.",
  "device.qr": "QR code of the device link",
  "device.link": "Device link",
  "device.warning":
    "Keep it to yourself: whoever opens it can play your seats. It works once, and expires soon.",
  "device.renew": "Make a new link",
};
