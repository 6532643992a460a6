import { resumeMatch, startMatch } from "turnlog";
import { execBot, playMatch, randomBot } from "turnlog/bots";
import { ticTacToe } from "turnlog/games";
import { diffRecords, formatRecord, openTimeline, verify } from "turnlog/record";
import { expect, onTestFinished, test } from "vitest";

const noting = (noteOf) => () => (turn) => {
  turn.note("replaced");
  turn.note(noteOf(turn));
  return turn.legal[0];
};
const leftmost = () => (turn) => turn.legal[0];
const timelineOf = (match) => openTimeline(ticTacToe, { file: "match.jsonl", content: formatRecord(match) });
const notesOf = (match) => match.steps.slice(0, 3).map(({ note }) => note);

async function played(bot) {
  const match = startMatch(ticTacToe, { seed: "1" });
  expect((await playMatch(match, [bot, leftmost])).end).toBe("finished");
  return match;
}

test("a turn's last note stays with its step, through a fork, a history and a record", async () => {
  const match = await played(noting(({ legal }) => ({ choices: legal.length })));
  const resumed = resumeMatch(ticTacToe, JSON.parse(JSON.stringify(match.history)));
  for (const kept of [match, match.fork({ at: 3, seed: "2" }), resumed, timelineOf(match).matchAt()]) {
    expect(notesOf(kept)).toEqual([{ choices: 9 }, undefined, { choices: 7 }]);
  }
  expect(match.step(2)).not.toHaveProperty("note");
});

test("a note is copied as it was when it was made", async () => {
  const memory = { turns: 0 };
  const match = await played(noting(() => Object.assign(memory, { turns: memory.turns + 1 })));
  expect(notesOf(match)).toEqual([{ turns: 1 }, undefined, { turns: 2 }]);
});

test("diff and verify ignore notes", async () => {
  const [noted, plain] = [timelineOf(await played(noting(() => 1))), timelineOf(await played(leftmost))];
  expect(diffRecords(noted, plain)).toEqual({ firstDifferentStep: undefined, changes: [] });
  expect(verify(noted).ok).toBe(true);
});

test.each([
  ["x".repeat(4094), "x".repeat(4094)],
  ["x".repeat(4095), { omitted: "note has 4097 characters, and 4096 are kept at most" }],
  [{ value: Number.NaN }, { omitted: "note.value is NaN" }],
  [null, undefined],
  [0, 0],
])("a note that cannot be stored gives way to the reason, and the bot plays on (%#)", async (note, stored) => {
  expect(timelineOf(await played(noting(() => note))).step(1).note).toEqual(stored);
});

test("an exec bot answers with a note", async () => {
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { type, id } = JSON.parse(line);
    if (type !== "end") console.log(JSON.stringify({ ready: true, id, index: 0, note: id === 1 ? ["first"] : null }));
  })`;
  const bot = execBot([process.execPath, "-e", script], { startupMs: 60_000 });
  onTestFinished(() => bot.close());
  const match = startMatch(ticTacToe, { seed: "1" });
  await playMatch(match, [bot, randomBot]);
  expect(notesOf(match)).toEqual([["first"], undefined, undefined]);
});
