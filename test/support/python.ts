import { spawnSync } from "node:child_process";
import { skipFor } from "./programs.ts";

// They are only looked for: on some versions, to import setuptools after pip is an error.
const HAS_MODULES = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))";

/** TURNLOG_PYTHON or else python3, if it has these modules. Otherwise the tests that need them are skipped. */
export function findPython(...modules) {
  const python = process.env.TURNLOG_PYTHON || "python3";
  const { status } = spawnSync(python, ["-c", HAS_MODULES, ...modules]);
  return status === 0 ? python : skipFor(`Python with ${modules.join(", ")} (see CONTRIBUTING.md)`);
}
