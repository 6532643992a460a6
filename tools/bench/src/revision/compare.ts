import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFile } from "../long-matches.ts";
import { inOwnProcess } from "../own-process.ts";
import { WORKLOADS } from "./workloads.ts";

/** V8 compiles the same code a little differently in each process, so the pairs of several are pooled. */
const PROCESSES = 3;

/** Prints this build's speed beside a git revision's, for each workload whose title has one of the words. */
export function compareWithRevision(revision: string, words: readonly string[]): void {
  const folder = buildRevision(revision);
  console.log(`| Work | Times the speed of ${revision} | Middle half of the pairs |\n|---|---|---|`);
  for (const [index, { title }] of WORKLOADS.entries()) {
    if (words.length > 0 && !words.some((word) => title.toLowerCase().includes(word.toLowerCase()))) continue;
    const run = (): number[] => inOwnProcess(new URL("run-workload.js", import.meta.url), folder, String(index));
    const ratios = Array.from({ length: PROCESSES }, run)
      .flat()
      .sort((a, b) => a - b);
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) =>
      ratios[Math.round(share * (ratios.length - 1))].toFixed(2),
    );
    console.log(`| ${title} | ${median} | ${low}–${high} |`);
  }
}

const ROOT = fileURLToPath(new URL(".", import.meta.resolve("turnlog/package.json")));
const BENCH = "dist/tools/bench/src";

/**
 * Builds a git revision in a folder that goes when the process ends, with today's benchmark.
 * Returns the folder of that benchmark, where `turnlog` means the revision.
 */
function buildRevision(revision: string): string {
  const folder = scratchFile("revision");
  mkdirSync(folder);
  const archive = execFileSync("git", ["archive", "--end-of-options", revision], { cwd: ROOT, maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execSync("npm ci", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  rmSync(join(folder, BENCH), { recursive: true, force: true });
  cpSync(join(ROOT, BENCH), join(folder, BENCH), { recursive: true });
  return join(folder, BENCH);
}
