// Before the first paint: a dark page must never flash light, and a script or style sheet that fails
// to load is said so, with a reload once the server answers.
import "./theme.js";

let retrying = false;

const retry = () =>
  setTimeout(async () => {
    const page = await fetch(location.href).catch(() => null);
    if (page?.headers.has("photosynthesis-build") && page.status < 429) location.reload();
    else retry();
  }, 3000);

/** @param {Event} event */
const onError = ({ target }) => {
  if (retrying || !(target instanceof Element && target.hasAttribute("data-essential"))) return;
  retrying = true;
  const show = () => document.getElementById("load-note")?.removeAttribute("hidden");
  show();
  addEventListener("DOMContentLoaded", show);
  retry();
};
addEventListener("error", onError, true);
