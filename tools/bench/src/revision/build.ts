import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFile } from "../long-matches.ts";

const ROOT = fileURLToPath(new URL(".", import.meta.resolve("turnlog/package.json")));
const BENCH = "dist/tools/bench/src";

/**
 * Builds a git revision in a folder that goes when the process ends, with today's benchmark.
 * Returns the folder of that benchmark, where `turnlog` means the revision.
 */
export function buildRevision(revision: string): string {
  const folder = scratchFile("revision");
  mkdirSync(folder);
  const archive = execFileSync("git", ["archive", "--end-of-options", revision], { cwd: ROOT, maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execSync("npm ci", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  rmSync(join(folder, BENCH), { recursive: true, force: true });
  cpSync(join(ROOT, BENCH), join(folder, BENCH), { recursive: true });
  return join(folder, BENCH);
}
