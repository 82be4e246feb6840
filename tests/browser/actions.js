// What the random walk can do. An action returns `false` if the page does not offer it just now.
//
// Its effect says what it may do to the stored games. "look" may do nothing, "edit" may change the tab's
// own game, "open" may add one, "delete" removes the one that it returns, and "undo" reverts the last edit.

import { ask } from "./harness.js";
import { SITE, startServer, stopServer } from "./server.js";

const FILE = Buffer.from('[White "Ann"]\n\n1. e4 e5 (1... c5) 1-0\n\n[White "Bo"]\n\n1. f3 e5 2. g4 *\n');
/** Each has a mate near at hand, so that games end. */
const FENS = ["7k/5Q2/6K1/8/8/8/8/8 w - - 0 1", "k7/8/1K6/8/8/8/8/7R b - - 0 1"];
const DEFINITION = "[camels:chess]\ncustomPiece1 = n:C\n";

/** Clicks one of the enabled buttons that a selector finds, in a panel if one is named. */
const clicking =
  (selector, panel) =>
  async ({ page, press }, { pick }) => {
    if (panel) await press(panel);
    const buttons = await page.locator(`${selector} >> visible=true`).and(page.locator(":enabled")).all();
    return buttons.length > 0 && (await pick(buttons).click());
  };

const choosing =
  (selector, values) =>
  ({ page }, { pick }) =>
    page.selectOption(selector, pick(values));

/** A random move, but a last one if there is any. */
async function chooseMove(game, definition, pick) {
  const { legal } = JSON.parse(await ask("view", { game }, definition));
  return legal.find(({ ending }) => ending) ?? pick(legal);
}

/** The move that a person could make on the board, if any. */
async function ownMove({ page, press, game }, pick) {
  await press("FEN & PGN");
  if (await page.isDisabled("#hint")) return undefined;
  const { variant, definition } = await game();
  return chooseMove({ variant, fen: await page.inputValue("#fen") }, definition, pick);
}

async function chooseInPicker({ page }, { text }) {
  if (await page.isVisible("#picker")) await page.click(`#picker [data-move="${text}"]`);
}

async function clickMove(tab, move) {
  await tab.page.keyboard.press("Escape");
  await tab.click(move.from, move.alternative ?? move.to);
  await chooseInPicker(tab, move);
}

async function reconnect(tabs) {
  await startServer();
  for (const { page, elapse } of tabs) while (await page.isVisible("#offline")) await elapse(500);
}

async function annotating(tab, act) {
  await tab.press("Moves");
  if (await tab.page.isHidden("#notes")) await tab.press("Annotate");
  return act();
}

async function inEditor({ press, square }, last) {
  await press("FEN & PGN");
  await press("Edit…");
  await square("palette P").dispatchEvent("click");
  await last();
}

/** Shows the first move of the engine's best line, and leaves it by one of the buttons on offer. */
async function previewing({ page, press, sees }, way) {
  if (await page.isDisabled("#hint")) return false;
  await press("Moves");
  await page.check("#analyse");
  await page.locator("#lines li div button").first().dispatchEvent("click");
  await sees("#status", "Preview");
  await press(way);
  await page.locator("#status", { hasText: "Preview" }).waitFor({ state: "detached" });
  return page.uncheck("#analyse");
}

async function inInvent({ page, press, settled }, button) {
  await press("Invent");
  await settled();
  if (await page.isEnabled(button)) await page.click(button);
  await press("Moves");
}

const look = (run, weight) => ({ effect: "look", run, weight });
const edit = (run, weight) => ({ effect: "edit", run, weight });
const opening = (run, weight) => ({ effect: "open", run, weight });

export const ACTIONS = {
  move: edit(async (tab, { pick }) => {
    const move = await ownMove(tab, pick);
    return move ? clickMove(tab, move) : false;
  }, 14),
  "dragged move": edit(async (tab, { pick }) => {
    const move = await ownMove(tab, pick);
    if (!move) return false;
    await tab.page.keyboard.press("Escape");
    await tab.square(move.from).dragTo(tab.square(move.alternative ?? move.to));
    return chooseInPicker(tab, move);
  }, 3),
  premove: look(async ({ page, game }, { pick }) => {
    const side = { white: "White", black: "Black" }[(await game()).mode];
    if (!side || !(await page.evaluate(() => globalThis.probe.search !== null))) return false;
    await page.keyboard.press("Escape");
    for (const words of [`, ${side} `, "premove here"]) {
      const cells = await page.locator(`.cell[aria-label*="${words}"]`).all();
      if (cells.length === 0) return false;
      await pick(cells).click();
    }
    return true;
  }, 4),
  "typed move": edit(async (tab, { pick }) => {
    const move = await ownMove(tab, pick);
    if (!move) return false;
    await tab.press("Moves");
    await tab.page.fill("#move", move.text);
    return tab.page.press("#move", "Enter");
  }, 3),
  "move while the server is away": edit(async (tab, { pick, tabs }) => {
    const move = await ownMove(tab, pick);
    if (!move) return false;
    await stopServer();
    await clickMove(tab, move);
    await tab.page.locator("#offline").waitFor();
    for (const each of tabs) await each.settled();
    return reconnect(tabs);
  }),
  "Circlet's reply": edit(async ({ page, answer, elapse, game }, { pick }) => {
    const request = await page.evaluate(() => globalThis.probe.search?.request);
    if (!request) return false;
    await answer((await chooseMove(request.game, (await game()).definition, pick)).text);
    return elapse(500);
  }, 14),
  "take back": edit(clicking("#take-back")),
  resign: edit(clicking("#resign")),
  "back to the game": look(clicking('#ways button:text-matches("Back|last")')),
  comment: edit((tab, { pick }) =>
    annotating(tab, () => tab.page.fill("#comment", pick(["Good", "{Bad}", ""]))),
  ),
  glyph: edit((tab, walk) => annotating(tab, () => clicking("#glyphs button")(tab, walk))),
  promote: edit(clicking(":is(#promote, #make-main)", "Moves"), 3),
  "delete moves": edit((tab, walk) => annotating(tab, () => clicking("#delete")(tab, walk))),
  circle: edit(({ square }) => square("a1").click({ button: "right" })),
  review: edit(async (tab, walk) => {
    await clicking("#review", "Moves")(tab, walk);
    await tab.page.evaluate(() => {
      const button = document.querySelector("#review");
      if (button.textContent.startsWith("Stop")) button.click();
    });
  }),
  "add the engine's line": edit(async (tab) => {
    const isStudy = (await tab.game()).mode === "both" && (await tab.page.isHidden("#status em"));
    return isStudy && previewing(tab, "Add to the game");
  }),
  undo: { effect: "undo", run: clicking('#undo button:text("Undo")'), weight: 2 },

  step: look(clicking(":is(#first, #previous, #next, #last)"), 6),
  "click on a move": look(clicking("#moves button", "Moves"), 2),
  flip: look(clicking("#flip")),
  hint: look(clicking("#hint")),
  "pause or resume": look(clicking('#ways button:text-matches("Pause|Resume")'), 4),
  analysis: look(async ({ page, press }) => {
    await press("Moves");
    await page.check("#analyse");
    await page.uncheck("#analyse");
  }),
  preview: look((tab) => previewing(tab, "Back to the game")),
  "sound or theme": look(clicking("#preferences button")),
  "save the game": look(clicking("#save-pgn", "FEN & PGN")),
  "insert a piece": look((tab) => inInvent(tab, "#insert-piece")),
  "delete an invention": look((tab) => inInvent(tab, "#delete-invention")),
  rules: look(({ press }) => press("Rules")),
  side: look(choosing("#mode", ["white", "white", "black", "both", "both", "watch"]), 3),
  level: look(choosing("#strength", ["0", "1", "2"])),
  clock: look(choosing("#time-control", ["-", "600+5", "1800+20"])),
  variant: look(
    choosing("#variant", ["chess", "chess", "fischerandom", "stations", "crazyhouse", "atomic"]),
    2,
  ),
  "new game": look(clicking("#new-game")),
  "play from here": look(clicking("#play-from-here")),
  rematch: look(clicking('#card button:text("Rematch")')),
  "open a past game": look(clicking(".past-game", "Past games"), 5),
  "save all": look(clicking("#save-all", "Past games")),
  invent: look(({ invent }) => invent(DEFINITION, "camels")),
  "leave the editor": look((tab) => inEditor(tab, () => tab.press("Back to the game"))),
  reload: look(async ({ page, sees }) => {
    await page.reload();
    await sees("#status", /\w/);
  }, 3),
  "time in the background": look(async ({ page, hide }) => {
    await hide(true);
    await page.clock.fastForward(3_600_000);
    await hide(false);
  }),
  "restart the server": look(async (_, { tabs }) => {
    await stopServer();
    await reconnect(tabs);
  }),

  "study the editor's position": opening((tab) =>
    inEditor(tab, async () => {
      await tab.settled();
      await tab.press((await tab.page.isEnabled("#editor-done")) ? "Study it" : "Back to the game");
    }),
  ),
  "paste a FEN": opening(async (tab, walk) => {
    await tab.setUp(walk.pick(FENS));
    await tab.settled();
    // On another board the page offers the games that it fits.
    await clicking('#error button:text-is("Open as Chess")')(tab, walk);
  }, 2),
  "paste a PGN": opening(({ paste }) => paste("1. f3 e5 2. g4 (2. e4) *")),
  "open a file": opening(({ load }) => load(FILE)),
  "choose a game of the file": opening(async ({ page, press }, { pick }) => {
    await press("FEN & PGN");
    return (await page.isVisible("#games")) && page.selectOption("#games", { index: pick([0, 1]) });
  }),
  "follow a link": opening(async ({ page, press }) => {
    await press("FEN & PGN");
    await press("Copy a link to the game");
    await page.locator("#link").waitFor();
    await page.goto(await page.inputValue("#link"));
    await page.waitForFunction(() => location.hash === "");
  }),
  "delete a game": {
    effect: "delete",
    async run({ page, press, stored }, { pick }) {
      const games = await stored();
      if (games.length === 0) return false;
      const index = pick([0, pick([...games.keys()])]);
      await press("Past games");
      await page.locator("#past .close").nth(index).click();
      return games[index].id;
    },
  },
};

// Workers are never away.
if (SITE) delete ACTIONS["move while the server is away"];
