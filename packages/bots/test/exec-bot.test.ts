import dig from "@turnlog/fixtures/dig";
import fc from "fast-check";
import { InputError, startMatch } from "turnlog";
import { execBot, playMatch, randomBot } from "turnlog/bots";
import { goofspiel, ticTacToe } from "turnlog/games";
import { expect, onTestFinished, test } from "vitest";
import { ReplyReader } from "../src/node/reply-reader.ts";
import { commandIn } from "../src/remote/protocol.ts";
import { always } from "./support/games.ts";

/** A bot in the shell's language, which starts in a millisecond. `turn` runs with the turn's number in `$id`. */
function shellBot({ turn = ANSWER, start = READY, end = ":" }, options = {}) {
  const script = `while read -r line; do case "$line" in
    '{"type":"start"'*) ${start};;
    '{"type":"turn"'*) id=\${line#*'"id":'}; id=\${id%%,*}; ${turn};;
    *) ${end};;
  esac; done`;
  const bot = execBot(["sh", "-c", script], options);
  onTestFinished(() => bot.close());
  return bot;
}
const READY = `echo '{"ready":true}'`;
const ANSWER = `echo "{\\"id\\":$id,\\"index\\":0}"`;
const play = (bot, options) => playMatch(startMatch(ticTacToe, { seed: "1" }), [bot, randomBot], options);

test.each([
  ["hangs", { turn: "echo thinking >&2; sleep 60" }, /did not answer within 400 ms\.\n.*\nthinking$/],
  ["exits", { turn: "echo dying >&2; exit 3" }, /exited with code 3\.\n.*\ndying$/],
  ["exits and leaves a child holding its output", { turn: "sleep 60 & exit 4" }, /exited with code 4/],
  ["is killed", { turn: "kill -9 $$" }, /ended by SIGKILL/],
  ["prints junk", { turn: "echo hello" }, /printed "hello", which is not JSON/],
  ["prints an endless line", { turn: "cat /dev/zero" }, /line of more than 1,048,576 characters/],
  ["prints endless lines", { turn: "yes" }, /printed "y"/],
  ["answers twice", { turn: `${ANSWER}; ${ANSWER}` }, /lacks the turn's "id":3/],
  ["picks an index that is not there", { turn: `echo '{"id":1,"index":9}'` }, /from 0 to 8/],
  ["is not ready", { start: "echo {}" }, /answered "start" with {}/],
  [
    "plays an illegal command",
    { turn: `echo sure >&2; echo "{\\"id\\":$id,\\"command\\":{\\"type\\":\\"mark\\",\\"cell\\":0}}"` },
    /refused: Cell 0 already holds an X. \(cell-taken\)\n.*\nsure\nsure$/,
  ],
])("a bot that %s forfeits with the reason, match after match", async (name, script, reason) => {
  const bot = shellBot(script);
  for (let match = 0; match < 2; match++) {
    const ending = await play(bot, { deadlineMs: name === "hangs" ? 400 : undefined });
    expect(ending).toMatchObject({ end: "forfeit", player: 0, reason: expect.stringMatching(reason) });
  }
});

test("start-up has a limit of its own", async () => {
  expect(await play(shellBot({ start: `sleep 0.6; ${READY}` }), { deadlineMs: 500 })).toMatchObject({
    end: "finished",
  });
  expect((await play(shellBot({ start: "sleep 60" }, { startupMs: 50 }))).reason).toMatch(/"start" within 50 ms/);
});

test("one process is kept for many matches, and a new one follows a fault", async () => {
  const bot = shellBot({ start: `n=$((n+1)); [ $n = 3 ] && bad=1; ${READY}`, turn: `[ "$bad" ] && exit; ${ANSWER}` });
  const ends = [];
  for (let match = 0; match < 6; match++) ends.push((await play(bot)).end);
  expect(ends).toEqual(["finished", "finished", "forfeit", "finished", "finished", "forfeit"]);
});

test.each(["exit", "echo goodbye"])("what a bot does after a match (%s) does not cost it the next", async (end) => {
  const bot = shellBot({ end });
  for (let match = 0; match < 3; match++) expect((await play(bot)).end).toBe("finished");
});

test("10 MB of standard error blocks nothing, and only its tail is kept", async () => {
  const noise = "yes 'a line of noise' | head -c 10000000 >&2";
  expect((await play(shellBot({ start: `${noise}; ${READY}` }))).end).toBe("finished");
  const { reason } = await play(shellBot({ turn: `${noise}; printf '\\033[2Jlast' >&2; exit 1` }));
  expect(reason).toMatch(/\\u001b\[2Jlast$/);
  expect(reason.length).toBeLessThan(300);
});

test("one bot can hold every seat of several matches at once", async () => {
  const bot = shellBot({});
  const matches = [1, 2].map(() => startMatch(goofspiel, { seed: "1", setup: { players: 3, cards: 4 } }));
  await Promise.all(matches.map((match) => playMatch(match, [bot, bot, bot])));
  const expected = startMatch(goofspiel, { seed: "1", setup: { players: 3, cards: 4 } });
  await playMatch(expected, [always(0), always(0), always(0)]);
  for (const match of matches) expect(match.steps).toEqual(expected.steps);
});

test("a program that is not there is bad input, not a forfeit", async () => {
  const failure = await play(execBot("./no-such-bot 'an argument'")).catch((error) => error);
  expect(failure).toEqual(new InputError('Cannot start the bot "./no-such-bot": there is no such program.'));
});

const reply = fc.record(
  {
    id: fc.oneof({ arbitrary: fc.constant(1), weight: 5 }, fc.jsonValue()),
    index: fc.oneof(fc.integer({ min: -1, max: 9 }), fc.constantFrom(null, 0.5, "0", "length", "__proto__")),
    command: fc.oneof(
      fc.constant(null),
      fc.jsonValue(),
      fc.record({ type: fc.constant("mark"), cell: fc.oneof(fc.integer({ min: -1, max: 9 }), fc.jsonValue()) }),
    ),
  },
  { requiredKeys: ["id"] },
);

test("fuzz: a first reply plays exactly the command that it names, or forfeits and changes nothing", async () => {
  const deep = `{"id":1,"command":{"type":"mark","cell":${"[".repeat(20_000)}${"]".repeat(20_000)}}}`;
  const examples = [[deep], ['{"id":1,"__proto__":{"index":0}}'], ['{"id":1,"index":4}'], ["null"]];
  const line = fc.oneof(
    { arbitrary: reply.map((value) => JSON.stringify(value)), weight: 4 },
    fc.json(),
    fc.string({ unit: "binary" }),
  );
  const property = fc.asyncProperty(line, async (text) => {
    const script = `read -r _; ${READY}; read -r _; printf '%s\\n' "$1"`;
    const bot = execBot(["sh", "-c", script, "sh", text.replaceAll("\0", "")]);
    const match = startMatch(ticTacToe);
    const ending = await playMatch(match, [bot, undefined]);
    await bot.close();
    const cell = cellNamedBy(text);
    expect(match.steps.map(({ command }) => command.cell)).toEqual(cell === undefined ? [] : [cell]);
    expect(ending.end).toBe(cell === undefined ? "forfeit" : "stopped");
  });
  await fc.assert(property, { seed: 1, numRuns: 120, examples });
});

function cellNamedBy(text) {
  try {
    const { id, index = null, command = null } = JSON.parse(text);
    const cell = index === null ? command.type === "mark" && command.cell : command === null && index;
    return id === 1 && [0, 1, 2, 3, 4, 5, 6, 7, 8].includes(cell) ? cell : undefined;
  } catch {
    return undefined;
  }
}

test("fuzz: replies are read alike however they are cut up, with any line ends", () => {
  const gap = fc.constantFrom("\n", "\r\n", "\n\n", " \n\uFEFF");
  const property = fc.property(fc.array(fc.tuple(fc.json(), gap)), fc.integer({ min: 1, max: 50 }), (lines, size) => {
    const [text, reader, values] = [lines.flat().join(""), new ReplyReader(), []];
    for (let at = 0; at < text.length; at += size) {
      reader.add(text.slice(at, at + size));
      for (let value = reader.next(); value !== undefined; value = reader.next()) values.push(value);
    }
    expect(values).toEqual(lines.map(([json]) => JSON.parse(json)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a field that is null counts as absent", () => {
  expect(commandIn({ id: 1, command: null, index: 0 }, 1, [{ type: "pass" }])).toEqual({ type: "pass" });
});

test("a turn's id does not count the steps that its seat has not seen", async () => {
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { type, id } = JSON.parse(line);
    if (type !== "end") console.log(JSON.stringify(id ? { id, command: { type: "done" }, note: id } : { ready: true }));
  });`;
  const program = execBot([process.execPath, "-e", script]);
  const match = startMatch(dig);
  for (const type of ["dig", "dig", "done"]) match.play(0, { type });
  await playMatch(match, [program, program]).finally(() => program.close());
  expect(match.step(4).note).toBe(2);
});
