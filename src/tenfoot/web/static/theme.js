// Light or dark: as the device is, unless the lamp was pressed. It runs before the page is drawn, so nothing flashes.

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.theme ?? (deviceIsDark.matches ? "dark" : "light");
}

applyTheme();
deviceIsDark.addEventListener("change", applyTheme);
addEventListener("storage", applyTheme);
addEventListener("click", ({ target }) => {
  if (target.id !== "lamp") return;
  localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  applyTheme();
});
