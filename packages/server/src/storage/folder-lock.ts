import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { systemCode, withFile, writeWhole } from "@turnlog/base/node";

const LOCK_FILE = /^server(\.[0-9a-f]+)?\.lock$/;
const ATTEMPTS = 8;
const MAX_PAUSE_MS = 40;
/** Where a process's state and start time stand in /proc/PID/stat, counting from after its name. */
const STAT_FIELD = { state: 0, startTime: 19 };
const ZOMBIE = "Z";
/** Records hold the seeds and every secret. */
const OWNER_ONLY = 0o700;

/** Makes a folder and claims it, since two servers in one would spoil each other's records. Returns what gives it up. */
export function claimFolder(dir: string): () => void {
  return withFile("write", dir, () => lock(dir));
}

/** Each server leaves a file of its own, and then looks for others. Two that see each other both step back, and try again. */
function lock(dir: string): () => void {
  mkdirSync(dir, { recursive: true, mode: OWNER_ONLY });
  const own = `server.${randomBytes(4).toString("hex")}.lock`;
  const release = (): void => rmSync(join(dir, own), { force: true });
  for (let attempt = 1; ; attempt++) {
    writeWhole(join(dir, own), `${identityOf(process.pid)}\n`);
    const other = readdirSync(dir).find((name) => name !== own && LOCK_FILE.test(name) && isHeld(join(dir, name)));
    if (other === undefined) return release;
    release();
    if (attempt === ATTEMPTS) {
      throw new InputError(`${dir} is in use by another server. If it is not, delete ${join(dir, other)}.`);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * MAX_PAUSE_MS);
  }
}

/** A lock whose process is gone is removed. */
function isHeld(file: string): boolean {
  try {
    const holder = readFileSync(file, "utf8").trim();
    const pid = Number.parseInt(holder, 10);
    if (pid > 0 && holder === identityOf(pid)) return true;
    rmSync(file);
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
  }
  return false;
}

/** `undefined` unless the process runs. On Linux it includes the start time, as ids are used again after a reboot. */
function identityOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") {
      process.kill(pid, 0);
      return String(pid);
    }
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[STAT_FIELD.state] === ZOMBIE ? undefined : `${pid} ${fields[STAT_FIELD.startTime]}`;
  } catch (error) {
    return systemCode(error) === "EPERM" ? String(pid) : undefined;
  }
}
