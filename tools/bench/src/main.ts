import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { suggest } from "#engine";
import type { Row } from "./measure.ts";

const SUITES = readdirSync(new URL("suites", import.meta.url)).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);
const RUNNER = fileURLToPath(new URL("run-suite.js", import.meta.url));

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
for (const name of chosen.filter((name) => !SUITES.includes(name))) {
  console.error(`There is no suite "${name}". ${suggest(name, SUITES, "suites")}`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model.trim()}\n`);
console.log("| Work | turnlog | Beside | Ratio |\n|---|---|---|---|");
for (const name of chosen) {
  // A process each, since what V8 has learnt from one suite would change the next.
  const output = execFileSync(process.execPath, [RUNNER, name], {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const rows: Row[] = JSON.parse(output.toString());
  for (const { work, ours, beside = "", ratio = "" } of rows)
    console.log(`| ${work} | ${ours} | ${beside} | ${ratio} |`);
}
