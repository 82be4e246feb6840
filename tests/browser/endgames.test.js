// The endgame tables on the board.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./harness.js";
import { CIRCLET, NEEDS_SERVER, startServer, stopServer } from "./server.js";

test("the tables' verdict follows the position, and the analysis agrees", NEEDS_SERVER, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "circlet-tables-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(CIRCLET, ["tables", "--dir", folder, "KRvK"]);
  await stopServer();
  await startServer("--tables", folder);

  const { page, study, setUp, press, type, sees } = await open(t);
  await study("chess");
  await setUp("8/8/8/8/8/2k5/1R6/K7 w - - 0 1");
  await press("Moves");
  await sees("#table-verdict", "Endgame tables: White mates in 16");
  await page.check("#analyse");
  await sees("#lines b", "16");
  await type("Rb3+");
  await sees("#table-verdict", "Endgame tables: Draw");
  await type("Kxb3");
  await page.locator("#table-verdict").waitFor({ state: "hidden" });
});
