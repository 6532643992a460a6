import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findPython } from "./support/python.ts";
import { BIN, ROOT, USER_ENV, workspace } from "./support/turnlog.ts";

const PACKAGE = join(ROOT, "packages/python");
const PATIENCE = 900_000;
const python = findPython("numpy", "gymnasium", "pytest", "pip", "setuptools");
const { PYTHONPATH, TURNLOG_BIN, ...inherited } = USER_ENV;
const env = { ...inherited, PYTHONDONTWRITEBYTECODE: "1", OMP_NUM_THREADS: "1" };

function succeed({ exec }, program, args, options) {
  const { status, stdout, stderr } = exec(program, args, { env, timeout: PATIENCE, ...options });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test("the Python package has turnlog's version and licence", () => {
  const read = (...path) => readFileSync(join(...path), "utf8");
  expect(read(PACKAGE, "pyproject.toml")).toContain(`version = "${JSON.parse(read(ROOT, "package.json")).version}"`);
  expect(read(PACKAGE, "LICENSE")).toBe(read(ROOT, "LICENSE"));
});

describe.skipIf(!python)("the Python package", { timeout: PATIENCE }, () => {
  test("passes its own tests", () => {
    const args = ["-m", "pytest", "--quiet", "--tb=short", "-p", "no:cacheprovider"];
    expect(succeed(workspace(), python, args, { cwd: PACKAGE })).toMatch(/\d+ passed in/);
  });

  test("installs from the npm tarball, and then the programs of its page work", () => {
    const space = workspace();
    const pack = ["pack", "--json", "--ignore-scripts", "--pack-destination", space.folder];
    const [{ filename }] = JSON.parse(succeed(space, "npm", pack, { cwd: ROOT }));
    succeed(space, "tar", ["-xzf", filename, "package/packages/python"]);
    const offline = ["--no-index", "--no-build-isolation", "--no-deps"];
    succeed(space, python, ["-m", "pip", "install", ...offline, "--target", "site", "./package/packages/python"]);
    expect(space.read("site/turnlog/py.typed")).toBe("");

    const installed = { env: { ...env, PYTHONPATH: space.path("site"), TURNLOG_BIN: BIN } };
    const page = readFileSync(join(ROOT, "docs/reference/python.md"), "utf8");
    const programs = [...page.matchAll(/^```python file=(\S+)\n([\s\S]*?)^```$/gm)];
    expect(programs.length).toBeGreaterThan(2);
    for (const [, file, code] of programs) {
      space.write(file, code);
      succeed(space, python, [file], installed);
    }
    expect(space.json("verify", "episode.jsonl").records).toMatchObject([{ ok: true }]);
    const arena = [
      "arena",
      "connect-four",
      "--bots",
      `exec:"${python}" bot.py,random`,
      "--games",
      "2",
      "--workers",
      "1",
    ];
    expect(succeed(space, process.execPath, [BIN, ...arena, "--json"], installed)).not.toMatch(/"forfeits": ?[1-9]/);
  });
});
