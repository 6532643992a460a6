import { createInterface } from "node:readline";

// The least that a program can do with a line of JSON. With --bot it also answers as the simplest of bots.
const isBot = process.argv.includes("--bot");

createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (isBot && message.type === "end") return;
  const asBot =
    message.type === "turn" ? { id: message.id, index: message.id % message.legal.length } : { ready: true };
  process.stdout.write(`${JSON.stringify(isBot ? asBot : message)}\n`);
});
