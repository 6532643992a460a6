import { Console } from "node:console";
import { Writable } from "node:stream";
import { printableLines } from "@turnlog/base";

const KEPT_MESSAGES = 200;

/** Keeps what games and bots log off the screen. The function that it returns prints the last of that. */
export function holdConsole(): () => void {
  const original = globalThis.console;
  const messages: string[] = [];
  const sink = new Writable({
    write(chunk, _encoding, done): void {
      if (messages.push(String(chunk)) > KEPT_MESSAGES) messages.shift();
      done();
    },
  });
  // The global console has more methods than a new one, and React's development build calls them.
  globalThis.console = Object.assign(Object.create(original), new Console(sink));
  return () => {
    globalThis.console = original;
    if (messages.length > 0) process.stderr.write(printableLines(messages.join("")));
  };
}
