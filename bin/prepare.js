import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm also prepares an installed copy when a project links to it. That copy is built already, and has no sources.
if (existsSync("tsconfig.json"))
  process.exit(spawnSync("npm run build", { shell: true, stdio: "inherit" }).status ?? 1);
