import { mkdirSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { ROOT, workspace } from "./support/turnlog.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

const MAIN = `
import { createRandom, startMatch } from "turnlog";
import { alpacaEmblem } from "turnlog/games";

const match = startMatch(alpacaEmblem, { seed: "42" });
const random = createRandom("choices");
while (match.stepCount < 200 && !match.outcome) match.play(match.active[0], random.pick(match.legal(match.active[0])));
console.log(JSON.stringify({ state: match.state, draws: match.draws, seedLength: startMatch(alpacaEmblem).seed.length }));
`;

test.skipIf(!executablePath)("bundled for a browser, the engine plays the same match as in Node", async () => {
  const { folder, path, exec } = workspace({
    "main.mjs": MAIN,
    "index.html": '<script src="out/bundle.iife.js"></script>',
  });
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/turnlog"));
  await build({
    root: folder,
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    build: { outDir: "out", lib: { entry: path("main.mjs"), formats: ["iife"], name: "bundle", fileName: "bundle" } },
  });
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const said = [];
  page.on("console", (message) => said.push(message.text()));
  page.on("pageerror", (error) => said.push(String(error)));
  await page.goto(pathToFileURL(path("index.html")).href);
  const inNode = exec(process.execPath, ["main.mjs"]).stdout.trim();
  expect(JSON.parse(inNode)).toMatchObject({ state: { units: expect.any(Array) }, seedLength: 32 });
  await expect.poll(() => said).toEqual([inNode]);
});
