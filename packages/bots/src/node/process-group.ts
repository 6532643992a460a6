import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { Socket } from "node:net";

const IS_WINDOWS = process.platform === "win32";

// Its input is a pipe from this process, which closes however this process or thread ends: even by `kill -9`.
const WATCHDOG = 'read -r group || exit; read -r _; kill -s KILL -- "-$group"';

/** A program together with all that it starts. */
export interface ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  kill(): void;
}

const living = new Set<ProcessGroup>();

function killAll(): void {
  for (const group of living) group.kill();
}

/** Starts a program, with no shell, in a process group that neither outlives this process nor keeps it alive. */
export function spawnGroup(program: string, args: readonly string[]): ProcessGroup {
  const watchdog = IS_WINDOWS ? undefined : startWatchdog();
  const child = spawn(program, args, { detached: !IS_WINDOWS, windowsHide: true });
  const { pid } = child;
  // Only a `kill -9` between these two lines leaves the program running. To close that gap would take a shell.
  if (pid !== undefined) watchdog?.stdin?.write(`${pid}\n`);
  const group: ProcessGroup = {
    child,
    kill() {
      if (!living.delete(group)) return;
      if (living.size === 0) process.off("exit", killAll);
      if (pid !== undefined) killTree(pid);
      watchdog?.kill("SIGKILL");
    },
  };
  if (living.size === 0) process.on("exit", killAll);
  living.add(group);
  release(child);
  return group;
}

function startWatchdog(): ChildProcess {
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  // Where there is no shell, bots still end on every way out but a signal that is not handled.
  watchdog.on("error", () => {});
  release(watchdog);
  return watchdog;
}

function release(child: ChildProcess): void {
  child.unref();
  for (const stream of child.stdio ?? []) {
    // A pipe breaks when its program ends, and that is reported by itself.
    stream?.on("error", () => {});
    if (stream instanceof Socket) stream.unref();
  }
}

function killTree(pid: number): void {
  if (IS_WINDOWS) return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // All of them have ended already.
  }
}
