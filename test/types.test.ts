import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";

const USE = `
import { type Game, type Match, startMatch, startSimulation } from "turnlog";
import { greedyBot, playMatch, randomBot } from "turnlog/bots";
import { given } from "turnlog/check";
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
];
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
  "wrong-setup.ts": `${USE}\nstartMatch(pig, { setup: { gaol: 1 } });`,
  "write-to-match.ts": `${USE}\nmatch.state.scores[0] = 1;`,
};

test("a game compiles under strict against the built package, and each mistake in one is a compile error", () => {
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
  };
  const { path, exec } = workspace({
    "package.json": '{"type":"module"}',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "pig.ts": PIG,
    "use.ts": USE,
    ...MISTAKES,
  });
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/turnlog"));
  const { stdout } = exec(join(ROOT, "node_modules/.bin/tsc"), ["--pretty", "false"]);
  const failing = new Set(stdout.match(/^\S+?(?=\(\d+,\d+\): error)/gm));
  expect([...failing].sort(), stdout).toEqual(Object.keys(MISTAKES).sort());
});
