// Day or dusk, by the setting or else by the system.

const dark = matchMedia("(prefers-color-scheme: dark)");
let chosen = "system";
try {
  chosen = JSON.parse(localStorage.getItem("photosynthesis.theme") ?? '"system"');
} catch {
  // Storage is blocked: follow the system.
}

const apply = () => {
  const theme = chosen === "light" || chosen === "dark" ? chosen : dark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme;
  document
    .querySelector('meta[name="theme-color"]')
    ?.setAttribute("content", theme === "dark" ? "#12211f" : "#f7f0de");
};

dark.addEventListener("change", apply);
addEventListener("setting", (event) => {
  const { key, value } = /** @type {CustomEvent} */ (event).detail;
  if (key !== "theme") return;
  chosen = value;
  apply();
});
apply();
