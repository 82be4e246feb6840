// Puts the page together.

import { connectAnalysis } from "./analysis.js";
import { attempt, on, part } from "./dom.js";
import { restore } from "./game.js";
import { connectInput } from "./input.js";
import { connectOpponent } from "./opponent.js";
import { connectRecords } from "./records.js";
import { connectRules } from "./rules.js";
import { connectScoresheet } from "./scoresheet.js";
import { connectSetup } from "./setup.js";

const THEME_KEY = "circlet.theme";

function connectTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
  on("theme", "click", () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem(THEME_KEY, (dataset.theme = isDark ? "light" : "dark"));
  });
}

function connectPanels() {
  const tabs = [...document.querySelectorAll("[data-panel]")];
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        tab.setAttribute("aria-pressed", String(tab === chosen));
        part(tab.getAttribute("data-panel") ?? "").hidden = tab !== chosen;
      }
    });
  }
}

attempt(async () => {
  connectTheme();
  connectPanels();
  connectInput();
  connectAnalysis();
  connectScoresheet();
  connectRules();
  connectRecords();
  connectOpponent();
  await connectSetup();
  await restore();
});
