import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHROMIUM } from "./support/browser.ts";
import { useExampleApp } from "./support/example-app.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";

const QUICKLY = "--prefer-offline --no-audit --no-fund";
const PATIENCE = 600_000;

/** Runs a line as a user would type it, and fails the test with its output if it fails. */
function shell({ exec, path }, line, folder = ".") {
  const { status, stdout, stderr } = exec("sh", ["-c", line], { cwd: path(folder) });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function doesTheMainJob(space) {
  space.write("app/pig.ts", PIG);
  space.write(
    "app/use.mjs",
    `${["", "/record", "/games", "/check", "/bots", "/env", "/server", "/client", "/react"].map((part) => `import "turnlog${part}";`).join("")}`,
  );
  expect(shell(space, "npx --no turnlog run alpaca-emblem --seed 1 -o m.jsonl", "app")).toContain("Saved m.jsonl");
  expect(shell(space, "npx --no turnlog replay m.jsonl", "app")).toContain("wins");
  expect(shell(space, "npx --no turnlog export m.jsonl -o m.html && node use.mjs && cat m.html", "app")).toContain(
    "<script",
  );
  expect(
    JSON.parse(shell(space, "npx --no turnlog arena pig.ts --bots random,random --games 4 --workers 2 --json", "app"))
      .games,
  ).toBe(4);
}

/** Packs the build as it stands. A new one would empty dist/ under the tests that run beside these. */
function pack(space) {
  const flags = ["--json", "--ignore-scripts", "--pack-destination", space.folder];
  return JSON.parse(space.exec("npm", ["pack", ...flags], { cwd: ROOT }).stdout)[0].filename;
}

test("installed from the tarball it does the main job, a new project's steps work as printed, and so does the example app", {
  timeout: PATIENCE,
}, async () => {
  const space = workspace({ "app/package.json": "{}" });
  shell(space, `npm install ${QUICKLY} ../${pack(space)} react react-dom`, "app");
  doesTheMainJob(space);
  expect(existsSync(space.path("app/node_modules/boardgame.io"))).toBe(false);

  const withoutPeers = space.exec("npx", ["--no", "turnlog", "worker", "--redis", "redis://127.0.0.1:1"], {
    cwd: space.path("app"),
  });
  expect(withoutPeers).toMatchObject({ status: 2, stderr: expect.stringContaining("npm install bullmq ioredis") });

  const steps = shell(space, "npx --no turnlog new ../race", "app").match(/(?<=^ {2}).+/gm);
  expect([steps[0], steps.at(-1)]).toEqual(["cd ../race", "npx turnlog play race"]);
  expect(JSON.parse(space.read("race/package.json")).dependencies.turnlog).toMatch(/^file:.*\.tgz$/);
  // The last step needs a person at a terminal.
  const script = [...steps.slice(0, -1), "npm run typecheck"]
    .join(" && ")
    .replace("npm install", `npm install ${QUICKLY}`);
  expect(shell(space, script, "app")).toMatch(/4 passed[\s\S]*wins/);

  if (CHROMIUM) await useExampleApp(space, "app");
});

test.each(["pnpm@10", "yarn@1"])(
  "%s installs the tarball, and leaves the app its own React 18",
  { timeout: PATIENCE },
  (manager) => {
    const space = workspace({ "app/package.json": "{}" });
    shell(space, `npx --yes ${manager} add ../${pack(space)} react@18.3.1 react-dom@18.3.1`, "app");
    doesTheMainJob(space);
    space.write(
      "app/render.mjs",
      `import { createElement, version } from "react";
    import { renderToString } from "react-dom/server";
    import { ticTacToe } from "turnlog/games";
    import { useLocalMatch } from "turnlog/react";
    console.log(version, renderToString(createElement(() => useLocalMatch(ticTacToe).connection)));`,
    );
    expect(shell(space, "node render.mjs", "app")).toBe("18.3.1 connecting\n");
  },
);

test("installed from a git URL it does the main job", { timeout: PATIENCE }, () => {
  const space = workspace({ "app/package.json": "{}" });
  // A repository of the files as they stand, so that uncommitted work is tested too.
  const files = space
    .exec("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT })
    .stdout.split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, file), space.path(`repo/${file}`));
  shell(
    space,
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test",
    "repo",
  );
  shell(space, `npm_config_allow_git=all npm install ${QUICKLY} "git+file://${space.path("repo")}" react`, "app");
  doesTheMainJob(space);
});
