export default {
  "share.copy": "Copy link",
  "share.copied": "Copied.",
  "share.copy_failed": "The browser would not copy it. Select it and copy it yourself.",
  "share.share": "Share",
  "share.only_here":
    "This address works on this computer only. To reach your friends, start the server with --share.",
  "share.watch_text": "Anyone with this link can watch and chat. It gives nobody a seat.",
  "share.watch_link": "Watch link",
  "share.copy_watch": "Copy watch link",
  "share.watch_message": "Watch our game of Photosynthesis",
};
