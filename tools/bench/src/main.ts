import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Measurement } from "./measure.ts";
import { inOwnProcess } from "./own-process.ts";
import { compareWithRevision } from "./revision/compare.ts";

const SUITES = readdirSync(new URL("suites", import.meta.url)).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);

const { values, positionals } = parseArgs({ options: { against: { type: "string" } }, allowPositionals: true });
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model.trim()}\n`);
if (values.against === undefined) runSuites(positionals.length > 0 ? positionals : SUITES);
else compareWithRevision(values.against, positionals);

function runSuites(names: readonly string[]): void {
  for (const name of names.filter((name) => !SUITES.includes(name))) {
    console.error(`There is no suite "${name}". The suites are: ${SUITES.join(", ")}.`);
    process.exit(2);
  }
  console.log("| Work | turnlog | Beside | Ratio |\n|---|---|---|---|");
  for (const name of names) {
    const rows = inOwnProcess<Measurement[]>(new URL("run-suite.js", import.meta.url), name);
    for (const { work, ours, beside = "", ratio = "" } of rows)
      console.log(`| ${work} | ${ours} | ${beside} | ${ratio} |`);
  }
}
