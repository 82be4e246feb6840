// Runs the binary that CIRCLET names, for the tests of one file. If SITE names a build of the static site,
// the page comes from there, and the binary only tells the tests the rules.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { serveFiles } from "./files.js";

export const CIRCLET = resolve(process.env.CIRCLET);
export const SITE = process.env.SITE && resolve(process.env.SITE);

/** The options of a test that is for one of the two. */
export const NEEDS_SERVER = { skip: Boolean(SITE) };
export const NEEDS_SITE = { skip: !SITE };

export const data = (name) => readFileSync(new URL(`../data/${name}`, import.meta.url));

/** The first of these programs that is on the path. */
export const installed = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

let server, files;
export let serverAddress, pageAddress;

/** After the first time it takes the same port again. */
export async function startServer(...flags) {
  const port = serverAddress ? new URL(serverAddress).port : "0";
  server = spawn(CIRCLET, ["serve", "--port", port, "--no-open", ...flags], {
    cwd: tmpdir(),
    stdio: ["ignore", "pipe", "inherit"],
  });
  serverAddress = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
}

export async function stopServer() {
  if (server?.kill("SIGKILL")) await once(server, "exit");
}

export async function startHosts() {
  await startServer();
  files = SITE && (await serveFiles(SITE));
  pageAddress = files ? files.address : serverAddress;
}

export async function stopHosts() {
  if (files) files.close();
  await stopServer();
}

/** As Ctrl-Z and `fg` do. */
export const suspendServer = () => server.kill("SIGSTOP");
export const wakeServer = () => server.kill("SIGCONT");
