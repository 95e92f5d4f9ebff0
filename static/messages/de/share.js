export default {
  "share.copy": "Link kopieren",
  "share.copied": "Kopiert.",
  "share.copy_failed": "Der Browser lässt das Kopieren nicht zu. Markiere und kopiere es selbst.",
  "share.share": "Teilen",
  "share.only_here":
    "Diese Adresse gilt nur auf diesem Computer. Damit deine Freunde hereinkommen, starte den Server mit --share.",
  "share.watch_text":
    "Mit diesem Link kann man zuschauen und mitreden. Einen Platz bekommt man damit nicht.",
  "share.watch_link": "Zuschauerlink",
  "share.copy_watch": "Zuschauerlink kopieren",
  "share.watch_message": "Schau unserer Partie Photosynthesis zu",
};
