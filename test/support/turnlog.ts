import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
// It starts its process in the folder where it was first imported, which must outlast each test.
import "esbuild";
import chalk, { chalkStderr } from "chalk";
import { onTestFinished } from "vitest";
import { main } from "../../dist/tools/cli/src/main.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "bin/turnlog.js");

// What the test runner or CI set is not what a user has.
const { NODE_ENV, CI, FORCE_COLOR, NO_COLOR, ...inherited } = process.env;
export const USER_ENV = Object.fromEntries(Object.entries(inherited).filter(([name]) => !/^(npm_|VITEST)/i.test(name)));

/** An empty folder outside the repository, in which to run the built command line. It goes when the test ends. */
export function workspace(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "turnlog-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const exec = (program, args, options = {}) => {
    const settings = { cwd: folder, env: USER_ENV, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 280_000, ...options };
    const { status, stdout, stderr } = spawnSync(program, args, settings);
    return { status, stdout, stderr };
  };
  const turnlog = (...args) => exec(process.execPath, [BIN, ...args]);
  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    exec,
    turnlog,
    /** The result of a command with `--json`. Bad input fails the test. */
    json: (...args) => parsed(args, turnlog(...args, "--json")),
    /** Starts a command that keeps running. It is killed when the test ends. */
    start(...args) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env: USER_ENV });
      onTestFinished(() => void child.kill("SIGKILL"));
      return child;
    },
  };
}

/** As `workspace`, but `turnlog` and `json` run the command line in this process, which spares each its start. */
export function project(files = {}) {
  const space = workspace(files);
  async function turnlog(...args) {
    const output = { stdout: "", stderr: "" };
    const collect = (name) =>
      new Writable({
        write(chunk, _encoding, done) {
          output[name] += chunk;
          done();
        },
      });
    const folder = process.cwd();
    chalk.level = chalkStderr.level = 0;
    process.chdir(space.folder);
    try {
      const status = await main(args, { stdout: collect("stdout"), stderr: collect("stderr") });
      return { status, ...output };
    } finally {
      process.chdir(folder);
    }
  }
  // The test runner has its own way with stack traces, so those need a process.
  const inProcessOfItsOwn = space.turnlog;
  return {
    ...space,
    inProcessOfItsOwn,
    turnlog,
    json: async (...args) => parsed(args, await turnlog(...args, "--json")),
  };
}

function parsed(args, { status, stdout, stderr }) {
  if (status === 2 || stdout === "") throw new Error(`turnlog ${args.join(" ")} exited ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** The source of a small game with only the required members and an invariant, as a user would write it. */
export const PIG = readFileSync(join(ROOT, "tools/fixtures/pig.ts"), "utf8");
