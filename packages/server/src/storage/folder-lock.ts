import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { systemCode, withFile } from "@turnlog/base/node";

const LOCK_FILE = "server.lock";
/** Where a process's state and start time stand in /proc/PID/stat, counting from after its name. */
const STAT_FIELD = { state: 0, startTime: 19 };
const ZOMBIE = "Z";
/** Records hold the seeds and every secret. */
const OWNER_ONLY = 0o700;

/** Makes a folder and claims it, since two servers in one would spoil each other's records. Returns what gives it up. */
export function claimFolder(dir: string): () => void {
  return withFile("write", dir, () => {
    mkdirSync(dir, { recursive: true, mode: OWNER_ONLY });
    return lock(dir);
  });
}

function lock(dir: string): () => void {
  const file = join(dir, LOCK_FILE);
  if (existsSync(file)) {
    const holder = readFileSync(file, "utf8").trim();
    const pid = Number.parseInt(holder, 10);
    if (pid > 0 && holder === identityOf(pid)) {
      throw new InputError(`${dir} is in use by another server, process ${pid}. If it is not, delete ${file}.`);
    }
    rmSync(file);
  }
  writeFileSync(file, `${identityOf(process.pid)}\n`, { flag: "wx" });
  return () => rmSync(file, { force: true });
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
