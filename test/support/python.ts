import { spawnSync } from "node:child_process";
import { skipFor } from "./programs.ts";

/** TURNLOG_PYTHON or else python3, if it has these modules. Otherwise the tests that need them are skipped. */
export function findPython(...modules) {
  const python = process.env.TURNLOG_PYTHON || "python3";
  const { status } = spawnSync(python, ["-c", `import ${modules.join(", ")}`]);
  return status === 0 ? python : skipFor(`Python with ${modules.join(", ")} (see CONTRIBUTING.md)`);
}
