// Before the first paint: a dark page must never flash light, and a script or style sheet that fails
// to load is said so, with a reload once the server answers.
import "./theme.js";
import { nearest } from "./languages.js";
import { getSetting } from "./storage.js";

// Only the page knows the language that was chosen, so it asks for those messages itself.
const page = document.documentElement;
const { kept, languages = "", root, build } = page.dataset;
const wanted = [history.state?.language, getSetting("language"), ...navigator.languages];
page.lang = nearest(wanted.map(String), (kept ?? languages).split(" "));
const href = `${root}/static/${build}/packed/${page.lang}.js`;
document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));

let retrying = false;

const retry = () =>
  setTimeout(async () => {
    const answer = await fetch(location.href).catch(() => null);
    if (answer?.headers.has("photosynthesis-build") && answer.status < 429) location.reload();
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
