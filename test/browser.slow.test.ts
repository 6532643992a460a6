import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "./support/programs.ts";
import { ROOT, workspace } from "./support/turnlog.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

const PLAY = `
import { narrate, sceneOf, startMatch } from "turnlog";
import { mctsBot, playMatch, withOptions } from "turnlog/bots";
import { alpacaEmblem, ticTacToe } from "turnlog/games";
import { formatRecord } from "turnlog/record";

const match = startMatch(alpacaEmblem, { seed: "42", names: ["Zoë", "将"] });
await playMatch(match, [alpacaEmblem.bots.scripted, withOptions(mctsBot, { iterations: 5 })], { maxSteps: 150 });
export const played = {
  record: formatRecord(match),
  words: narrate(alpacaEmblem, match.stateAt(0), match.step(1)),
  scene: sceneOf(alpacaEmblem, match.state, "public"),
  seedLength: startMatch(ticTacToe).seed.length,
};
`;

const INSPECT = `
import { randomBot, runArena } from "turnlog/bots";
import { alpacaEmblem, ticTacToe } from "turnlog/games";
import { findSteps, openTimeline, verify, why } from "turnlog/record";

export async function inspect(played) {
  const packing = new Blob([played.record]).stream().pipeThrough(new CompressionStream("gzip"));
  const content = new Uint8Array(await new Response(packing).arrayBuffer());
  const timeline = openTimeline(alpacaEmblem, { file: "match", content });
  return JSON.stringify({
    ...played,
    names: timeline.record.header.names,
    verified: verify(timeline).ok && timeline.warnings.length === 0,
    found: findSteps(timeline, 'events.exists(e, e.type.matches("^unitMov[[:lower:]]+$"))'),
    causes: why(timeline, "round").length,
    digest: (await runArena(ticTacToe, { bots: { a: randomBot, b: randomBot }, games: 4, seed: "1" })).digest,
  });
}
`;

// Vite bundles a worker as an IIFE, which cannot hold a top-level await.
const EVERYTHING = {
  "play.mjs": PLAY,
  "inspect.mjs": INSPECT,
  "worker.mjs": `import { inspect } from "./inspect.mjs";
    onmessage = ({ data }) => inspect(data).catch(String).then(postMessage);`,
  "main.mjs": `import { played } from "./play.mjs";
    const worker = new Worker(new URL("./worker.mjs", import.meta.url));
    worker.onmessage = worker.onerror = ({ data, message }) => console.log(data ?? message);
    worker.postMessage(played);`,
  "node.mjs": `import { inspect } from "./inspect.mjs";
    import { played } from "./play.mjs";
    console.log(await inspect(played));`,
};

const SMALLEST = `
import { startMatch } from "turnlog";
import { ticTacToe } from "turnlog/games";

console.log(startMatch(ticTacToe).play(0, { type: "mark", cell: 4 }));
`;

/** Builds a page as a user would: Vite's command, with no configuration. */
function bundled(files) {
  const space = workspace({
    ...files,
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="main.mjs"></script>',
  });
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules/turnlog"));
  const vite = join(ROOT, "node_modules/vite/bin/vite.js");
  const built = space.exec(process.execPath, [vite, "build", "--logLevel", "warn"]);
  expect(built).toEqual({ status: 0, stdout: "", stderr: "" });
  return space;
}

test.skipIf(!executablePath)(
  "a page runs bots and writes a record, and its worker reads, searches and verifies that, as Node does",
  async () => {
    const { folder, exec } = bundled(EVERYTHING);
    const server = await preview({ root: folder, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const said = [];
    page.on("console", (message) => said.push(message.text()));
    page.on("pageerror", (error) => said.push(String(error)));
    await page.goto(server.resolvedUrls.local[0]);
    const inNode = exec(process.execPath, ["node.mjs"]).stdout.trim();
    expect(JSON.parse(inNode)).toMatchObject({ verified: true, names: ["Zoë", "将"], seedLength: 32 });
    expect(JSON.parse(inNode).found.length).toBeGreaterThan(0);
    await expect.poll(() => said, { timeout: 60_000 }).toEqual([inNode]);
  },
);

test("the engine with tic-tac-toe is at most 60 kB gzipped, with no other game and none of zod's locales", () => {
  const { path } = bundled({ "main.mjs": SMALLEST });
  const scripts = readdirSync(path("dist/assets")).map((name) => readFileSync(path(`dist/assets/${name}`), "utf8"));
  expect(gzipSync(scripts.join("")).length).toBeLessThanOrEqual(60_000);
  expect(scripts.join("")).not.toMatch(/alpaca|titan|goofspiel|harbour|flow\.pending|Ungültig/);
});
