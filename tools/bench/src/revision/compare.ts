import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratchFile } from "../long-matches.ts";
import { inOwnProcess, inRepository } from "../own-process.ts";
import { WORKLOADS } from "./workloads.ts";

/** V8 compiles the same code a little differently in each process, so the pairs of several are pooled. */
const PROCESSES = 3;

/**
 * Prints this build's speed beside that of a git revision, or of a checkout that is built already, for each workload
 * whose title has one of the words.
 */
export function compareWithRevision(revision: string, words: readonly string[]): void {
  const folder = benchmarkOn(existsSync(join(revision, "package.json")) ? resolve(revision) : build(revision));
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

/** Builds a git revision in a folder that goes when the process ends. */
function build(revision: string): string {
  const folder = scratchFile("revision");
  mkdirSync(folder);
  const options = { cwd: inRepository("."), maxBuffer: 2 ** 30 };
  const archive = execFileSync("git", ["archive", "--end-of-options", revision], options);
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execSync("npm ci", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return folder;
}

/** The folder of a copy of today's benchmark, in which `turnlog` means that checkout. */
function benchmarkOn(checkout: string): string {
  const folder = scratchFile("bench");
  cpSync(inRepository("dist/tools/bench/src"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(checkout, join(folder, "node_modules/turnlog"), "junction");
  symlinkSync(inRepository("node_modules"), join(folder, "../node_modules"), "junction");
  return folder;
}
