import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/turnlog.ts";

// Only a power cut shows a missing sync, so a child process reports the real calls as it makes them.
const PROGRAM = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { startMatch } from "turnlog";
import { ticTacToe } from "turnlog/games";
import { recordMatch } from "turnlog/record";

for (const name of ["fsyncSync", "fdatasyncSync"]) {
  const sync = fs[name];
  fs[name] = (descriptor) => {
    const stats = fs.fstatSync(descriptor);
    console.log(stats.isDirectory() ? "synced the folder" : \`synced \${stats.size} bytes\`);
    sync(descriptor);
  };
}
syncBuiltinESMExports();

const done = (what) => console.log(\`\${what} \${fs.statSync("m.jsonl").size} bytes\`);
const match = startMatch(ticTacToe, { seed: "1" });
recordMatch(match, "m.jsonl", { durable: true });
done("begun");
match.play(0, { type: "mark", cell: 4 });
done("played");
match.undo();
done("undone");
`;

test("a durable record is on the disk, name and all, before each call returns", () => {
  const { exec, path } = workspace({ "main.mjs": PROGRAM });
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/turnlog"));
  const { stdout, stderr } = exec(process.execPath, ["main.mjs"]);
  const [, header, withStep] = /begun (\d+)[\s\S]*played (\d+)/.exec(stdout) ?? [];
  expect(stdout.trim().split("\n"), stderr).toEqual([
    ...[`synced ${header} bytes`, "synced the folder", `begun ${header} bytes`],
    ...[`synced ${withStep} bytes`, `played ${withStep} bytes`],
    ...[`synced ${header} bytes`, "synced the folder", `undone ${header} bytes`],
  ]);
});
