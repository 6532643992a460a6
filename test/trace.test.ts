import { once } from "node:events";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import WebSocket from "ws";
import { TMUX, terminal } from "./support/terminal.ts";
import { project, ROOT } from "./support/turnlog.ts";

const DUEL = readFileSync(join(ROOT, "tools/fixtures/duel.ts"), "utf8");
const lineOf = (source, text) => source.split("\n").findIndex((line) => line.includes(text)) + 1;
const notesAt = ({ lines }, text) => lines.filter((line) => line.text.includes(text)).flatMap(({ notes }) => notes);

/** A game of one seat whose only command runs `body`, with `extra` at the top of its file. */
const gameWith = (body, extra = "") => `import { defineGame, z } from "turnlog";
${extra}
export default defineGame({
  name: "toy",
  rulesVersion: 1,
  schemas: {
    setup: z.object({}),
    command: z.object({ type: z.literal("go") }),
    event: z.object({ type: z.literal("said"), value: z.any() }),
  },
  players: () => 1,
  start: (_, random) => ({ steps: 0, luck: random.int(1, 6), things: [{ size: 2 }, { size: 3 }] }),
  active: () => [0],
  legal: () => [{ type: "go" }],
  resolve({ state, random, emit }) {
    const say = (value) => emit({ type: "said", value });
${body}
  },
  reduce(state) {
    state.steps++;
  },
  outcome: () => undefined,
});
`;

async function recorded(source, ...flags) {
  const space = project({ "game.ts": source, "package.json": '{ "turnlog": { "games": ["game.ts"] } }' });
  await space.turnlog("run", "game.ts", "--seed", "3", "-o", "match.jsonl", ...flags);
  return {
    ...space,
    trace: (step, ...more) => space.json("trace", "match.jsonl", "--at", String(step), ...more),
    text: async (step, ...more) => (await space.turnlog("trace", "match.jsonl", "--at", String(step), ...more)).stdout,
  };
}

const toy = (body, extra) => recorded(gameWith(body, extra), "--max-steps", "1");

describe("trace", () => {
  test("shows the lines that ran, with their values, conditions, dice and events", async () => {
    const trace = await (await recorded(DUEL)).trace(24);
    expect(trace).toMatchObject({ step: 24, refusal: null, error: null, differences: [] });
    expect(trace.lines).toContainEqual({
      file: "game.ts",
      line: lineOf(DUEL, "const amount"),
      text: "const amount = state.heroes[player].guarding ? Math.floor(roll / 2) : roll;",
      notes: ["heroes[1].guarding is false", "amount = 9"],
      events: [],
    });
    expect(notesAt(trace, "const roll")).toEqual(["random.int(5, 9) gives 9", "roll = 9"]);
    expect(notesAt(trace, "if (hp === 0)")).toEqual(["hp === 0 is true", 'emits {"type":"fell","hero":0}']);
    expect(notesAt(trace, "state.turn = 1 - state.turn")).toEqual(["state.turn = 0"]);
  });

  test("says so if today's rules decide otherwise than the record", async () => {
    const { write, text } = await recorded(DUEL);
    write("game.ts", DUEL.replace("heroes[player]", "heroes[foe]"));
    const printed = await text(24);
    expect(printed).toContain("heroes[0].guarding is true; amount = 4");
    expect(printed).toMatch(/decide otherwise than the record:\n {2}hit: amount was 9, and is now 4\./);
  });

  test("of step 0 shows the start, and of a step that is not there says so", async () => {
    const { trace, turnlog } = await toy("say(1);");
    expect(notesAt(await trace(0), "start:").join()).toMatch(/random\.int\(1, 6\) gives \d/);
    expect(await turnlog("trace", "match.jsonl", "--at", "2")).toMatchObject({ status: 2, stdout: "" });
  });

  test("folds repeated calls, keeps the sums behind an event, and unfolds all on request", async () => {
    const helpers = `
function survey(n) {\n${"  n = n + 0;\n".repeat(60)}  return "done";\n}
function scout(n) {\n${"  n = n * 1;\n".repeat(35)}  return "done";\n}
function damage(power) {\n${"  power = power - 0;\n".repeat(15)}  return power * 7;\n}`;
    const body = "for (let i = 0; i < 50; i++) survey(i);\nscout(1);\nsay(damage(6));";
    const { text } = await toy(body, helpers);
    const folded = await text(1);
    expect(folded.split("\n").length).toBeLessThan(105);
    expect(folded).toContain("⋯ 50 passes");
    expect(folded).toContain('⋯ scout returns "done"');
    expect(folded).toContain("return power * 7;");
    expect((await text(1, "--all")).match(/n = n \+ 0/g)).toHaveLength(3000);
  });

  test("leads to the line that threw, in the command that ended a match", async () => {
    const { trace } = await toy("say(1);\nconst missing = state.things[2];\nsay(missing.size);");
    const { lines, error } = await trace(1);
    expect(error).toContain("Cannot read properties of undefined");
    expect(lines.at(-1)).toMatchObject({ text: "say(missing.size);", notes: [`throws: ${error}`] });
  });

  test("gives up on a loop that never ends, and shows it", async () => {
    const { write, text } = await toy("say(1);");
    write("game.ts", gameWith("while (state.luck > 0) say(1);"));
    const printed = await text(1);
    expect(printed).toContain("while (state.luck > 0)");
    expect(printed).toContain("Look for a loop that never ends.");
    expect(printed.split("\n").length).toBeLessThan(200);
  });

  test("changes no result, whatever the syntax", async () => {
    const extra = `
enum Kind { Small = 1, Large = Small + 1 }
class Base { constructor(readonly size: number) {} get twice() { return this.size * 2 } }
class Box extends Base {
  #reads = 0
  constructor(size: number, private label = "box") { super(size) }
  get reads() { return ++this.#reads }
  describe(this: Box) { return this.label + super.twice }
}
function* upTo(last: number) { for (let n = 1; n <= last; n++) yield n }
function pick(n: number): number
function pick(n: unknown) { switch (n) { case 1: case 2: return"low"; default: { return[n] } } }
const depth = (n: number): number => n && 1 + depth(n - 1)`;
    const body = `
const box = new Box(3), none = undefined as { a?: { b: number }, f?(): number } | undefined
const named = () => {}, bag: Record<string, any> = { list: [1, 2], get loud() { say("read"); return 1 } }
say([box.reads, box.reads, box.describe(), Kind.Large, named.name, [...upTo(3)], pick(2), pick(5), depth(400)])
say([none?.a!.b ?? "none", none?.f?.() ?? 0, typeof undeclared, (bag.list.at)(-1), String.raw\`a\${bag.list[0]}\`])
;[bag.x, bag.y = 4, ...bag.rest] = [1, undefined, 5]
;({ size: bag.z } = state.things[0])
for (bag.key in { only: 1 }) bag.x++
delete bag.list
outer: for (const a of [1, 2]) for (const b of upTo(2)) { if (b > a) continue outer; else bag.y += b }
let n = 0
do n++
while (n < 3)
if (n) var hoisted = later()
else n--
function later() { return arguments.length }
try { JSON.parse("{") } catch { n *= 2 } finally { n ||= 1 }
say({ ...bag, n, hoisted, [\`k\${n}\`]:
  (n, random.pick([1, 2, 3])), cloned: structuredClone(state) })`;
    const { trace, read } = await toy(body.replaceAll("\n", "\r\n"), extra);
    const { events, error, lines } = await trace(1);
    expect(error).toBeNull();
    expect(events).toHaveLength(4);
    expect(events).toEqual(JSON.parse(read("match.jsonl").split("\n")[1]).events);
    expect(lines.map(({ text }) => text)).not.toContain("else n--");
  });

  test("shows the TypeScript of a built-in game, and of one that a variant imports", async () => {
    const variant = 'import { ticTacToe } from "turnlog/games";\nexport default { ...ticTacToe, name: "variant" };';
    const { lines } = await (await recorded(variant)).trace(1);
    const { turnlog, json } = project();
    await turnlog("run", "tic-tac-toe", "--seed", "3", "-o", "match.jsonl");
    expect((await json("trace", "match.jsonl", "--at", "1")).lines).toEqual(lines);
    const [{ file, line, text }] = lines;
    expect(file).toMatch(/packages\/games\/src\/tic-tac-toe\/\w+\.ts$/);
    expect(
      readFileSync(join(ROOT, file.slice(file.indexOf("packages"))), "utf8")
        .split("\n")
        [line - 1].trim(),
    ).toBe(text);
  });

  test("shows a trigger under the line that set it off, and the fog only on request", async () => {
    const { turnlog, json, read } = project();
    await turnlog("run", "lanterns", "--seed", "2", "-o", "match.jsonl");
    const steps = read("match.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { step } = steps.find(
      ({ command, events }) => command?.type === "move" && events.some(({ type }) => type === "hurt"),
    );
    const { stdout } = await turnlog("trace", "match.jsonl", "--at", String(step));
    expect(stdout).toMatch(/ctx\.emit\(stepped[\s\S]*effect of the trigger "\w+"/);
    expect(stdout).not.toContain("of the fog");
    expect(notesAt(await json("trace", "match.jsonl", "--at", String(step)), "prepare:")).toContain(
      "prepare of the fog",
    );
  });

  test("keeps the control characters of a source and of its values out of the terminal", async () => {
    const printed = await (await toy('const text = "\u001b[2J"; say(text);')).text(1);
    expect(printed).toContain("\\u001b[2J");
    expect(printed).not.toContain("\u001b");
  });
});

test("check and verify print the command that traces the step that they report", async () => {
  const { write, turnlog } = await recorded(DUEL);
  const follow = async ({ stdout }) => {
    const words = /To see the code: +npx turnlog (.*)/.exec(stdout)[1].split(" ");
    return (await turnlog(...words.map((word) => word.replaceAll("'", "")))).stdout;
  };
  write("game.ts", DUEL.replace("heroes[player]", "heroes[foe]"));
  expect(await follow(await turnlog("verify", "match.jsonl"))).toMatch(/^duel, step 4\.[\s\S]*amount was 5/);
  write("game.ts", DUEL.replace("heroes[player]", "heroes[roll]"));
  expect(await follow(await turnlog("check", "game.ts", "--seed", "1", "--bail"))).toMatch(
    /heroes\[roll].*\n +.*throws: /,
  );
});

describe("trace --command", () => {
  const SHOP = `import { z } from "turnlog";
import { rules } from "turnlog/kit";
const g = rules({ state: { gold: z.int() }, phases: ["buy", "rest"] });
const paid = g.event("paid", { fields: { gold: z.int() }, reduce(s, e) { s.gold = e.gold; } });
const tax = g.task("tax", {
  effect: (ctx) => ctx.emit(paid, { gold: ctx.state.gold - 1 }),
});
const sure = g.decision("sure", { fields: { yes: z.boolean() }, effect: (ctx) => ctx.later(tax) });
function refusePrice(gold, price) {
  if (price > gold) return { code: "too-dear", message: "Too dear." };
}
const buy = g.command("buy", {
  fields: { price: z.int() },
  options: () => ({ price: [1, 99] }),
  refuse: (s, { price }) => refusePrice(s.gold, price),
  effect: (ctx) => ctx.ask(sure, ctx.player),
});
const sleep = g.command("sleep", {
  phase: "rest",
  effect() {},
});
export default g.game({ name: "shop", rulesVersion: 1, players: 2, parts: { paid, tax, sure, buy, sleep }, start: () => ({ gold: 9 }) });
`;

  test("ends at the line or the declaration that refused", async () => {
    const { trace } = await recorded(SHOP, "--max-steps", "2");
    const cases = [
      [0, { type: "buy", price: 99 }, "too-dear", "if (price > gold)"],
      [0, { type: "buy", price: 5 }, "not-an-option", "options: ()"],
      [0, { type: "sleep" }, "wrong-phase", 'phase: "rest"'],
      [0, { type: "sure", yes: true }, "not-asked", 'g.decision("sure"'],
      [1, { type: "buy", price: 1 }, "answer-first", 'g.decision("sure"'],
    ];
    for (const [step, command, code, text] of cases) {
      const { refusal, lines } = await trace(step, "--command", JSON.stringify(command));
      expect([refusal.code, lines.at(-1).line]).toEqual([code, lineOf(SHOP, text)]);
      expect(lines.at(-1).notes).toContain(`refuses (${code})`);
    }
  });

  test("follows an accepted command into the tasks that it queues", async () => {
    const { text } = await recorded(SHOP, "--max-steps", "1");
    expect(await text(1, "--command", '{"type":"sure","yes":true}')).toMatch(/effect of the task "tax".*gold is 9/);
  });

  test("from a seat that is not active shows who is", async () => {
    const { refusal, lines } = await (await recorded(DUEL)).trace(0, "--command", '{"type":"guard"}', "--player", "1");
    expect(refusal.code).toBe("not-your-turn");
    expect(lines).toMatchObject([{ line: lineOf(DUEL, "active:"), notes: ["turn is 0", "returns [0]"] }]);
  });

  test("names the cause of bad input", async () => {
    const { turnlog } = await recorded(DUEL);
    const cases = [
      [["--command", "{"], "--command"],
      [["--command", "[]"], "--command"],
      [["--command", '{"type":"guard"}', "--player", "2"], "no seat 2"],
      [["--player", "1"], "needs --command"],
    ];
    for (const [flags, cause] of cases) {
      const result = await turnlog("trace", "match.jsonl", "--at", "1", ...flags);
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    }
  });
});

describe("trace --inspect", () => {
  /** Starts the command on a free port, attaches as an editor does, and waits for the first pause. */
  async function attach(space, ...args) {
    const child = space.start("trace", ...args, "--inspect", "--port", "0");
    const exited = once(child, "exit");
    let stderr = "";
    child.stdout.resume();
    child.stderr.on("data", (chunk) => (stderr += chunk));
    await expect.poll(() => stderr, { timeout: 60_000 }).toContain("will stop at");
    const socket = new WebSocket(/ws:\/\/127\.0\.0\.1:\S+/.exec(stderr)[0]);
    const messages = [];
    socket.on("message", (data) => messages.push(JSON.parse(data)));
    await once(socket, "open");
    const heard = (isWanted) =>
      expect
        .poll(() => messages.some(isWanted), { timeout: 60_000 })
        .toBe(true)
        .then(() => messages.find(isWanted));
    let lastId = 0;
    const post = (method, params) => {
      const id = ++lastId;
      socket.send(JSON.stringify({ id, method, params }));
      return heard((message) => message.id === id);
    };
    await post("Debugger.enable");
    await post("Runtime.runIfWaitingForDebugger");
    const [{ location, callFrameId }] = (await heard(({ method }) => method === "Debugger.paused")).params.callFrames;
    const script = await heard(({ params }) => params?.scriptId === location.scriptId);
    const map = JSON.parse(Buffer.from(script.params.sourceMapURL.split(",")[1], "base64"));
    const { originalSource, originalLine } = new SourceMap(map).findEntry(location.lineNumber, location.columnNumber);
    const text = map.sourcesContent[map.sources.indexOf(originalSource)].split("\n")[originalLine];
    const evaluate = async (expression) =>
      (await post("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result.result.value;
    return { text, evaluate, socket, exited };
  }

  test("stops in the rule at exactly that step, and ends when it is resumed", async () => {
    const { text, evaluate, socket, exited } = await attach(await recorded(DUEL), "match.jsonl", "--at", "24");
    expect(text).toContain('if (command.type === "guard")');
    expect(await evaluate("state.heroes[0].hp")).toBe(5);
    socket.send(JSON.stringify({ id: 0, method: "Debugger.resume" }));
    expect(await exited).toEqual([0, null]);
  });

  test("stops in a built-in game's effect, and ends when the debugger goes away", async () => {
    const { text, socket, exited } = await attach(project(), join(ROOT, "test/stored/harbour.jsonl.gz"), "--at", "12");
    expect(text).toContain("ctx.emit(played");
    socket.close();
    expect(await exited).toEqual([0, null]);
  });
});

describe.skipIf(!TMUX)("in the viewer", () => {
  test("one key leads from a field's last change to its line, which opens in the editor and is traced anew", async () => {
    const space = await recorded(DUEL);
    space.write("edit me.sh", `echo "$@" > edited.txt; sed -i.bak 's/heroes\\[player]/heroes[foe]/' "$2"`);
    const env = { VISUAL: "", EDITOR: 'sh "edit me.sh"' };
    const viewer = terminal(space, ["replay", "match.jsonl", "--at", "24"], { columns: 140, rows: 30, env });
    await viewer.sees("step 24/24");
    viewer.type("cheroes[0].hp\r");
    await viewer.sees("5 → 0, by hit (x shows the line)");
    viewer.press("x");
    const line = lineOf(DUEL, 'emit({ type: "hit"');
    expect(await viewer.sees(/› +▸ Knight takes 9\./)).toMatch(
      new RegExp(`game.ts:${line} [^]*heroes.1..guarding is false`),
    );
    viewer.press("Enter");
    await viewer.sees(/›.*reduce\(state, event\)/);
    viewer.press("Enter");
    expect(await viewer.sees(/› +▸ Knight takes 9\./)).not.toContain("reduce(");
    viewer.press("j");
    await viewer.sees(/› +▸ Knight fell\./);
    viewer.press("k", "e");
    await viewer.sees(/Today's rules decide otherwise[\s\S]*heroes\[0\]\.guarding is true/);
    expect(space.read("edited.txt")).toBe(`+${line} ${space.path("game.ts")}\n`);
    viewer.press("Left", "a");
    await viewer.sees(/step 23\/24[\s\S]*command = {type: "guard"}/);
    viewer.press("v");
    expect(await viewer.sees("would give secrets away")).not.toContain("command =");
    viewer.press("q");
    await viewer.exits(0);
  });
});
