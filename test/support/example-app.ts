import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { createServer, preview } from "vite";
import { expect, onTestFinished } from "vitest";
import { CHROMIUM, seriousFindings, soon } from "./browser.ts";
import { serveOnPort } from "./server.ts";
import { ROOT, USER_ENV } from "./turnlog.ts";

const ON_LOOPBACK = { host: "127.0.0.1", port: 0 };
/** A sentence that only the rules hold. */
const IN_THE_RULES = "You must follow";

/** Uses the example app as its readers would, from a folder in which turnlog and react-dom have been installed. */
export async function useExampleApp({ path, exec }, installed) {
  const folder = path(`${installed}/five-tricks`);
  cpSync(path(`${installed}/node_modules/turnlog/examples/five-tricks`), folder, { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  for (const tool of ["vite", "@vitejs", "@types"])
    symlinkSync(join(ROOT, "node_modules", tool), join(folder, "node_modules", tool));
  const run = (tool, args, env) =>
    exec(join(ROOT, "node_modules/.bin", tool), args, { cwd: folder, env: { ...USER_ENV, ...env } });
  expect(run("tsc", [])).toMatchObject({ status: 0, stdout: "" });

  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(() => browser.close());
  const failures = [];
  const openPage = async () => {
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    page.setDefaultTimeout(90_000);
    return page.on("pageerror", (error) => failures.push(error));
  };
  await friendsPlay({ folder, run, openPage, bin: path(`${installed}/node_modules/turnlog/bin/turnlog.js`) });
  await botPlaysAcrossAnEdit({ folder, openPage });
  expect(failures).toEqual([]);
}

async function friendsPlay({ folder, run, openPage, bin }) {
  mkdirSync(join(folder, "dist"));
  const site = await preview({ root: folder, configFile: false, logLevel: "silent", preview: ON_LOOPBACK });
  onTestFinished(() => site.close());
  const [home] = site.resolvedUrls.local;
  const args = ["--game", "rules.ts", "--dir", "matches", "--allow-origin", home];
  let server = await serveOnPort({ folder }, args, { bin });
  expect(run("vite", ["build", "--logLevel", "warn"], { VITE_SERVER: server.url })).toMatchObject({
    status: 0,
    stderr: "",
  });

  const seats = await Promise.all([openPage(), openPage()]);
  const scripts = new Set();
  const frames = seats.map((page) => {
    const received = [];
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(payload)));
    page.on("request", (request) => request.url().endsWith(".js") && scripts.add(new URL(request.url()).pathname));
    return received;
  });
  await seats[0].goto(home);
  await seats[0].getByText("Play a friend").click();
  await seats[1].goto(await seats[0].getByLabel("Send this link").inputValue());
  await soon(() => seats[0].getByLabel("Send this link").count()).toBe(0);
  for (let step = 1; step <= 10; step++) {
    await soon(async () => (await Promise.all(seats.map(legalCards))).flat().length).toBeGreaterThan(0);
    await (await Promise.all(seats.map(legalCards))).flat()[0].click();
    for (const page of seats) await soon(() => page.locator("li").count()).toBe(step);
    if (step !== 3) continue;
    expect(await seriousFindings(seats[0])).toEqual([]);
    await server.stop("SIGKILL");
    await soon(() => statusOf(seats[0])).toBe("Reconnecting…");
    server = await serveOnPort({ folder }, args, { bin, port: server.port });
    await seats[1].reload();
  }
  for (const page of seats) expect(await statusOf(page)).toMatch(/wins\. Scores: \d for .*, \d for /);

  const record = readdirSync(join(folder, "matches")).find((name) => name.endsWith(".jsonl"));
  const [header, ...steps] = readFileSync(join(folder, "matches", record), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  // One frame answers the request that created the match, before its sender took a seat.
  const created = frames[0].findIndex((frame) => JSON.parse(frame).result?.tokens);
  const { tokens } = JSON.parse(frames[0].splice(created, 1)[0]).result;
  for (const [seat, received] of frames.entries()) {
    expect(received.length).toBeGreaterThan(10);
    for (const frame of received) {
      const { params, result } = JSON.parse(frame);
      const shown = steps.slice(0, (params ?? result)?.step ?? 0).map(({ command }) => command.card);
      const hidden = header.state.hands[1 - seat].filter((card) => !shown.includes(card));
      const secrets = [...hidden, header.seed, tokens.host, tokens.spectator, ...tokens.seats];
      expect(secrets.filter((secret) => frame.includes(secret))).toEqual([]);
    }
  }
  const loaded = [...scripts].map((script) => readFileSync(join(folder, "dist", script), "utf8")).join();
  expect(loaded).toContain("Send this link");
  expect(loaded).not.toMatch(new RegExp(`${IN_THE_RULES}|ZodError|xor4096`));
}

async function botPlaysAcrossAnEdit({ folder, openPage }) {
  const site = await createServer({ root: folder, logLevel: "silent", server: ON_LOOPBACK });
  onTestFinished(() => site.close());
  await site.listen();
  const page = await openPage();
  await page.goto(`${site.resolvedUrls.local[0]}#offline=1`);
  const playCard = async () => {
    await page.locator(".legal").first().click();
    await soon(() => statusOf(page)).toMatch(/Your turn|wins/);
  };
  await playCard();
  const [hand, log] = [() => page.locator("#mine .card").allTextContents(), () => page.locator("li").allTextContents()];
  const before = { hand: await hand(), log: await log() };
  expect([before.hand.length, page.workers().length]).toEqual([4, 1]);

  const rules = join(folder, "rules.ts");
  expect(readFileSync(rules, "utf8")).toContain(IN_THE_RULES);
  writeFileSync(rules, readFileSync(rules, "utf8").replace(" plays ", " puts down "));
  // The page may be reloading.
  await soon(() => log().catch(() => [])).toEqual(before.log.map((line) => line.replace(" plays ", " puts down ")));
  expect(await hand()).toEqual(before.hand);
  for (let card = 0; card < before.hand.length; card++) await playCard();
  expect(await statusOf(page)).toMatch(/wins/);
}

const legalCards = (page) => page.locator(".legal").all();
const statusOf = (page) => page.getByRole("status").textContent();
