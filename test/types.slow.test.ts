import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";

const USE = `
import { type Game, type Match, startMatch, startSimulation } from "turnlog";
import { greedyBot, playMatch, randomBot } from "turnlog/bots";
import { given } from "turnlog/check";
import { connect, playLocally } from "turnlog/client";
import { openTimeline, recordMatch } from "turnlog/record";
import pig from "./pig.ts";

const match = startMatch(pig, { setup: { goal: 10 } });
export const erased: [Game, Match] = [pig, match];
export const pots: number[] = [
  match.view(0).pot,
  startSimulation(pig).state.pot,
  given(pig).when({ type: "roll" }).state.pot,
  recordMatch(match, "m.jsonl").match.state.pot,
  openTimeline(pig, "m.jsonl").stateAt(0).pot,
  playLocally(pig).snapshot.view?.pot ?? 0,
];
export const client = connect("ws://localhost/rpc").join<typeof pig>({ match: "", token: "" });
await client.play({ type: "roll" });
await playMatch(match, [randomBot, greedyBot]);
await playMatch(match, [() => ({ view }) => ({ type: view.pot > 20 ? "hold" : "roll" }), undefined]);
`;

const MISTAKES = {
  "wrong-event-field.ts": PIG.replace('type: "turnPassed", to: 1', 'type: "turnPassed", too: 1'),
  "wrong-event-type.ts": PIG.replace('emit({ type: "banked"', 'emit({ type: "bank"'),
  "write-in-resolve.ts": PIG.replace("if (face !== 1) return;", "state.pot = 0;"),
  "push-in-resolve.ts": PIG.replace("if (face !== 1) return;", "state.scores.push(0);"),
  "redux-reducer.ts": PIG.replace(
    "switch (event.type) {",
    "if (state.pot < 0) return { ...state };\nswitch (event.type) {",
  ),
  "missing-member.ts": PIG.replace(/ {2}active:.*\n/, ""),
  "wrong-command.ts": `${USE}\nmatch.play(0, { type: "fly" });`,
  "wrong-client-command.ts": `${USE}\nclient.play({ type: "fly" });`,
  "wrong-client-view.ts": `${USE}\nclient.snapshot.view?.pott;`,
  "wrong-setup.ts": `${USE}\nstartMatch(pig, { setup: { gaol: 1 } });`,
  "write-to-match.ts": `${USE}\nmatch.state.scores[0] = 1;`,
};

const OMENS = readFileSync(join(ROOT, "tools/fixtures/omens.ts"), "utf8");

const KIT_MISTAKES = {
  "wrong-field.ts": OMENS.replace("{ count: cards.length }", "{ cuont: cards.length }"),
  "no-args.ts": OMENS.replace("ctx.later(draw, { player: caster })", "ctx.later(draw)"),
  "asking-a-task.ts": OMENS.replace("ctx.ask(bid,", "ctx.ask(finish,"),
  "no-options.ts": OMENS.replace("options: (s, player) => ({ card: s.hands[player] }),", ""),
  "wrong-options.ts": OMENS.replace("{ min: 0, max: s.gold[player] }", "[s.gold[player]]"),
  "write-in-effect.ts": OMENS.replace("earn(ctx, best.player, -best.gold);", "ctx.state.gold[0] = 0;"),
  "hidden-in-text.ts": OMENS.replace('g.event("drew", {', 'g.event("drew", { text: (e) => e.card.toUpperCase(),'),
  "unknown-phase.ts": OMENS.replace("anytime: true,", 'phase: "night",'),
};

/** Compiles a folder's files under strict against the built package. */
function expectErrorsOnlyIn(files, { write, path, exec }) {
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
  };
  write("package.json", '{"type":"module"}');
  write("tsconfig.json", JSON.stringify({ compilerOptions }));
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/turnlog"));
  symlinkSync(join(ROOT, "node_modules/vitest"), path("node_modules/vitest"));
  const { stdout } = exec(join(ROOT, "node_modules/.bin/tsc"), ["--pretty", "false"]);
  const failing = new Set(stdout.match(/^\S+?(?=\(\d+,\d+\): error)/gm));
  expect([...failing].sort(), stdout).toEqual(Object.keys(files).sort());
}

test("a game compiles, with refuse or without, and each mistake in one is a compile error", () => {
  const short = PIG.replace(/^ {2}refuse\b[\s\S]*?(?=^ {2}resolve)/m, "");
  expect(short).not.toContain("refuse");
  expectErrorsOnlyIn(MISTAKES, workspace({ "pig.ts": PIG, "short.ts": short, "use.ts": USE, ...MISTAKES }));
});

test("on the kit, a game and a new project compile, and each mistake is a compile error", () => {
  const space = workspace({ "omens.ts": OMENS, ...KIT_MISTAKES });
  expect(space.turnlog("new", "cards").status).toBe(0);
  expectErrorsOnlyIn(KIT_MISTAKES, space);
  const tested = space.exec(join(ROOT, "node_modules/.bin/vitest"), ["run", "--root", "cards"]);
  expect(tested.stdout, tested.stderr).toContain("4 passed");
});
