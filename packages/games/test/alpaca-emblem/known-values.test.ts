import { readFileSync } from "node:fs";
import { startMatch } from "turnlog";
import { alpacaEmblem } from "turnlog/games";
import { expect, test } from "vitest";

// The results come from running SebaaAguilera/Alpaca_Emblem.
const lines = readFileSync(new URL("cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

test.each(lines.map((line) => JSON.parse(line)))("$name", ({ setup, commands, refused, state }) => {
  const match = startMatch(alpacaEmblem, { seed: "known", setup });
  const accepted = commands.map(({ player, command }) => match.play(player, command).ok);
  expect(accepted).toEqual(commands.map((_, index) => !refused || index < commands.length - 1));
  expect(match.state).toMatchObject(state);
});
