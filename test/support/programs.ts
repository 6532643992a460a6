import { spawnSync } from "node:child_process";

/** The path of a program that some tests need. If it is missing they are skipped, with a notice; under CI they fail. */
export function findProgram(...names) {
  for (const name of names) {
    const { status, stdout } = spawnSync("sh", ["-c", 'command -v "$1"', "sh", name], { encoding: "utf8" });
    if (status === 0) return stdout.trim();
  }
  return skipFor(names[0]);
}

/** Says that some tests are skipped for want of something. Under CI it throws. */
export function skipFor(missing) {
  if (process.env.TURNLOG_SKIP_NOTHING) throw new Error(`${missing} is not installed, and no test may be skipped.`);
  process.stderr.write(`SKIPPED: the tests that need ${missing}, which is not installed.\n`);
}
