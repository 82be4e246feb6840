// Puts the page together.

import { connectCard } from "./board/card.js";
import { connectChoice } from "./board/choice.js";
import { connectFaces } from "./board/discs.js";
import { connectKeys } from "./board/keys.js";
import { connectPlayers } from "./board/players.js";
import { connectPointer } from "./board/pointer.js";
import { connectSigns } from "./board/signs.js";
import { connectSound } from "./board/sound.js";
import { connectEmbedding } from "./embedding.js";
import { attempt, on } from "./notices.js";
import { arrive } from "./game/arrival.js";
import { connectClock } from "./game/clock.js";
import { connectEndings } from "./game/ending.js";
import { connectOpponent } from "./game/opponent.js";
import { connectSharing } from "./game/sharing.js";
import { connectAnnotating } from "./panels/annotating.js";
import { connectControls } from "./panels/controls.js";
import { connectMoves } from "./panels/moves.js";
import { connectPast } from "./panels/past.js";
import { connectRecords } from "./panels/records.js";
import { connectSetup } from "./panels/setup.js";
import { connectStatus } from "./panels/status.js";
import { connectTabs } from "./panels/tabs.js";
import { lasting, put } from "./stores.js";
import { connectEditor, reopenEditor } from "./study/editor.js";
import { connectGraph } from "./study/graph.js";
import { connectLines } from "./study/lines.js";
import { connectReview } from "./study/review.js";
import { connectInventing } from "./teach/inventing.js";
import { connectRules } from "./teach/rules.js";

const THEME_KEY = "circlet.theme";

function connectTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = lasting?.getItem(THEME_KEY) ?? "";
  on("theme", "click", () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    put(lasting, THEME_KEY, (dataset.theme = isDark ? "light" : "dark"));
  });
}

attempt(async () => {
  connectEmbedding();
  connectTheme();
  connectClock();
  connectTabs();
  connectChoice();
  connectPointer();
  connectKeys();
  connectSigns();
  connectSound();
  connectFaces();
  connectPlayers();
  connectCard();
  connectStatus();
  connectControls();
  connectLines();
  connectGraph();
  connectReview();
  connectAnnotating();
  connectMoves();
  connectRules();
  connectRecords();
  connectEditor();
  connectPast();
  connectInventing();
  connectEndings();
  connectSharing();
  connectOpponent();
  await Promise.all([connectSetup(), arrive().then(reopenEditor)]);
});
