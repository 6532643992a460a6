import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

// The cache is kept apart for each version of Node.
// An npm script cannot set a variable in a way that works on Windows too.
const turbo = fileURLToPath(import.meta.resolve("turbo/bin/turbo"));
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURNLOG_NODE: process.version };
const args = [turbo, ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { env, stdio: "inherit" }).status ?? 1);
