import { spawnSync } from "node:child_process";
import { vi } from "vitest";

/** Retries a check until it stops throwing. The limit is a guard against hangs. */
export function eventually(check) {
  return vi.waitFor(check, { timeout: 90_000, interval: 20 });
}

/** Collects a running command's output, and gives its result when it ends. */
export function watched(child) {
  const run = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      run[name] += text;
    });
  }
  run.ended = new Promise((resolve) => child.on("close", resolve));
  return run;
}

/** Whether a process runs. One that has ended, and only waits to be reaped, does not. */
export function isRunning(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  if (state.error) throw state.error;
  return /^\s*[^Z\s]/.test(state.stdout);
}
