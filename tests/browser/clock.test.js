// A clock runs only while its player is at the game and can move. The page's time is the tests' to set.

import assert from "node:assert/strict";
import { test } from "node:test";
import { movetext, open } from "./harness.js";
import { NEEDS_SERVER, startServer, stopServer, suspendServer, wakeServer } from "./server.js";

/** A game of 1+1 between two people, with White's clock at 0:50 and running. */
async function timedGame(t) {
  const tab = await open(t, { isTimeFake: true });
  await tab.study("chess");
  await tab.page.selectOption("#time-control", { label: "1+1" });
  await tab.type("e4", "d5");
  await tab.elapse(10_000);
  assert.equal(await whiteTime(tab), "0:50");
  return tab;
}

const whiteTime = ({ page }) => page.textContent("#bottom-player .clock");

/** Time passes with nobody waiting for the server. */
async function idle({ page }, seconds) {
  for (let second = 0; second < seconds; second++) await page.clock.fastForward(1000);
}

async function untilConnected(tab) {
  while (await tab.page.isVisible("#offline")) await tab.elapse(500);
}

test("a clock gains its increment and runs out, and the card offers a rematch", async (t) => {
  const { page, type, sees, press, pgn, listed, elapse } = await timedGame(t);
  await type("exd5");
  await sees("#bottom-player .clock", "0:51");
  await page.getByRole("img", { name: "1 × Pawn captured" }).waitFor();
  await elapse(61_000);
  await sees("#card", "White wins");
  assert.match(movetext(await pgn()), /exd5 \{\[%clk 0:00:51.0\]\} \{Black loses on time\} 1-0$/);
  await press("Rematch");
  await listed(0);
  await sees("#top-player .clock", "1:00");
});

test("a fallen flag is a draw if the other side cannot win", async (t) => {
  const { page, study, setUp, press, type, elapse, sees, holds, stored } = await open(t, {
    isTimeFake: true,
  });
  await study("chess");
  await page.selectOption("#time-control", { label: "1+1" });
  await setUp("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
  await holds("e2", /^e2$/);
  await press("Play from here");
  await sees(".clock:visible", "1:00");
  await press("Moves");
  await type("Ra2", "Kd8");
  await elapse(61_000);
  await sees("#card", "DrawWhite is out of time, but Black cannot win (1/2-1/2)");
  assert.equal((await stored())[0].result, "1/2-1/2");
});

for (const [state, leave, comeBack] of [
  ["stopped", stopServer, () => startServer()],
  ["suspended", suspendServer, wakeServer],
]) {
  test(`no time is charged while the server is ${state}`, NEEDS_SERVER, async (t) => {
    const tab = await timedGame(t);
    await leave();
    try {
      await idle(tab, 1);
      while (await tab.page.isHidden("#offline")) await idle(tab, 1);
      await idle(tab, 70);
      assert.equal(await whiteTime(tab), "0:50");
    } finally {
      await comeBack();
    }
    await untilConnected(tab);
    await tab.elapse(5000);
    assert.match(await whiteTime(tab), /0:4[45]/);
    assert.equal((await tab.stored())[0].result, "*");
  });
}

test("nor in a background tab, throttled or not, nor while the computer sleeps or the editor is open", async (t) => {
  const tab = await timedGame(t);
  const { page, hide, elapse, press } = tab;
  await hide(true);
  await elapse(20_000);
  for (let minute = 0; minute < 3; minute++) await page.clock.fastForward(60_000);
  await hide(false);
  await page.clock.fastForward(3_600_000);
  await press("FEN & PGN");
  await press("Edit…");
  await elapse(20_000);
  await press("Back to the game");
  await elapse(1000);
  assert.equal(await whiteTime(tab), "0:49");
});

test("Circlet still replies in a background tab whose timers never fire", async (t) => {
  const { page, choose, click, hide, answer, listed } = await open(t, { isTimeFake: true, isScripted: true });
  await choose("chess");
  await page.selectOption("#time-control", { label: "1+1" });
  await hide(true);
  await click("e2", "e4");
  await answer("e7e5");
  await listed(2);
});

test("a tab that was left behind stores no loss and no second game", async (t) => {
  const first = await timedGame(t);
  const second = await open(t, { context: first.context });
  await second.press("Continue");
  await first.sees("#status", "Paused");
  assert.equal(await whiteTime(second), "0:50");
  await second.elapse(45_000);
  await second.type("exd5");
  await first.listed(3);
  await second.elapse(20_000);
  assert.deepEqual(
    (await first.stored()).map(({ moves, result }) => [moves, result]),
    [["e4 d5 exd5", "*"]],
  );
  await first.press("Resume");
  await second.sees("#status", "Paused");
  assert.equal(await first.page.textContent("#top-player .clock"), "0:40");
});

test("an old game opens paused, and neither reopening nor a reload gives time back", async (t) => {
  const tab = await timedGame(t);
  const { page, press, sees, elapse, listed } = tab;
  await press("Stations");
  await listed(0);
  await elapse(5000);
  await press("Past games");
  await page.click(".past-game");
  await sees("#status", "Paused");
  await elapse(70_000);
  await page.reload();
  await sees("#status", "Paused");
  assert.equal(await whiteTime(tab), "0:50");
  await press("Resume");
  await elapse(5000);
  await page.reload();
  await page.locator(".clock.running").waitFor();
  assert.equal(await whiteTime(tab), "0:45");
});
