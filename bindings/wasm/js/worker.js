// A browser's worker whose messages are lines of UCI, for programs that start their engine by its URL.
// It has a second worker for the search, so that it can always hear `stop`.

import { compile, spawner } from "./browser-spawn.js";
import { Engine } from "./engine.js";

const ready = compile().then((module) => {
  const engine = new Engine(spawner(module));
  engine.addMessageListener((line) => postMessage(line));
  return engine;
});

onmessage = ({ data }) =>
  ready
    .then((engine) =>
      data?.contents ? engine.writeFile(data.name, data.contents) : engine.postMessage(data),
    )
    .catch(reportError);
