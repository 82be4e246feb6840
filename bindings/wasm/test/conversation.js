// Talks to an engine with promises. It runs in Node.js and in browsers.

export function converse(engine) {
  const unread = [];
  let wake = () => {};
  engine.addMessageListener((line) => {
    unread.push(line);
    wake();
  });
  return {
    engine,
    /** Sends the commands, and gives the unread lines up to the first that matches. */
    async ask(commands, pattern) {
      commands.forEach((command) => engine.postMessage(command));
      for (;;) {
        const end = unread.findIndex((line) => pattern.test(line));
        if (end >= 0) return unread.splice(0, end + 1);
        await new Promise((resolve) => (wake = resolve));
      }
    },
  };
}
