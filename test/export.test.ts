import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { createRandom, sceneOf, startMatch } from "turnlog";
import { builtInGames, connectFour, goofspiel, kuhnPoker, squadBattle } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import pig from "#fixtures/pig";
import { findProgram } from "./support/programs.ts";
import { PIG, workspace } from "./support/turnlog.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

function played(game, steps, options = {}) {
  const [match, random] = [startMatch(game, { seed: "1", ...options }), createRandom("choices")];
  while (match.stepCount < steps && !match.outcome)
    match.play(match.active[0], random.pick(match.legal(match.active[0])));
  return match;
}

function exported(record, ...flags) {
  const { json, path, read } = workspace({ "match.jsonl": record, "pig.ts": PIG });
  const { file, bytes } = json("export", "match.jsonl", ...flags);
  return { url: pathToFileURL(path(file)).href, text: read(file), bytes };
}

test("a seat's page is the same, byte for byte, whatever that seat does not know", () => {
  const deals = Array.from({ length: 30 }, (_, seed) => played(kuhnPoker, 0, { seed: `secret-${seed}` }));
  const pages = ["Q", "K"].map((card) => {
    const match = deals.find(({ state }) => state.cards[0] === "J" && state.cards[1] === card);
    match.play(0, { type: "bet" });
    match.play(1, { type: "pass" });
    return exported(formatRecord(match), "--as", "0").text;
  });
  expect(pages[0]).toBe(pages[1]);
});

test("another seat's sealed command is not in the file, nor the reason for its forfeit", () => {
  const bidding = (card) => {
    const match = played(goofspiel, 0);
    match.play(1, { type: "bid", card });
    return formatRecord(match, { end: "forfeit", player: 1, reason: `bid ${card} twice`, outcome: { winners: [0] } });
  };
  expect(exported(bidding(3), "--as", "0").text).toBe(exported(bidding(7), "--as", "0").text);
  expect(exported(bidding(7)).text).toMatch(/Bid 7.*bid 7 twice/);
});

test("a usual Squad Battle is under 2 MB", () => {
  const match = played(squadBattle, Number.POSITIVE_INFINITY);
  expect(match.stepCount).toBeGreaterThan(500);
  expect(exported(formatRecord(match)).bytes).toBeLessThan(2_000_000);
});

test("export replaces no file unasked, and never the record", () => {
  const record = formatRecord(played(connectFour, 3));
  const { turnlog, read } = workspace({ "a.jsonl": record, "a.html": "mine" });
  expect(turnlog("export", "a.jsonl", "-o", "a.html").status).toBe(2);
  expect(turnlog("export", "a.jsonl", "-o", "a.jsonl", "--force").status).toBe(2);
  expect([read("a.html"), read("a.jsonl")]).toEqual(["mine", record]);
});

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Opens a page, and fails the test if it logs an error or asks for any other file. */
  async function open({ url }, hash = "") {
    const page = await browser.newPage();
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    onTestFinished(() => page.close().then(() => expect(complaints).toEqual([])));
    await page.goto(url + hash);
    await page.waitForSelector("#log [aria-current]");
    return page;
  }
  const stepOf = async (page) => Number(await page.inputValue("#slider"));
  const textOf = (line) =>
    [line].flat().reduce((text, part) => text + (typeof part === "string" ? part : (part.text ?? "")), "");

  test.each(builtInGames)("$name is drawn as its scene says", async (game) => {
    const match = played(game, 70);
    const page = await open(exported(formatRecord(match)), `#step=${match.stepCount}`);
    const { status, grid, hands = [], panels = [] } = sceneOf(game, match.state, "all", match.steps.at(-1).events);
    const shown = (selector) => page.locator(selector).allTextContents();
    expect(await shown(".status")).toEqual([textOf(status)]);
    expect((await shown(".line")).sort()).toEqual(panels.flatMap(({ lines }) => lines.map(textOf)).sort());
    expect(await shown(".card")).toEqual(hands.flatMap(({ cards }) => cards.map(({ text }) => text ?? "")));
    const cells = new Map(grid?.cells.map(({ x, y, text }) => [`(${x}, ${y})`, text.trim()]));
    expect(await shown(".board g:has(> title)")).toEqual([...cells].map((cell) => cell.join("")));
  });

  test("keys, buttons, the slider, the log, links and autoplay all pick steps", async () => {
    const page = await open(exported(formatRecord(played(connectFour, 6))), "#step=2");
    const expectStep = async (step) => {
      await expect.poll(() => stepOf(page), { timeout: 30_000 }).toBe(step);
      await expect.poll(() => page.url(), { timeout: 30_000 }).toMatch(new RegExp(`#step=${step}$`));
      expect(await page.locator(".board g:has(> title)").count()).toBe(step);
      expect(await page.getAttribute("#log [aria-current] a", "href")).toBe(`#step=${step}`);
    };
    await expectStep(2);
    for (const [key, step] of Object.entries({ ArrowRight: 3, End: 6, ArrowLeft: 5, "Shift+ArrowLeft": 0 })) {
      await page.keyboard.press(key);
      await expectStep(step);
    }
    await page.click("#forward");
    await expectStep(1);
    await page.fill("#slider", "4");
    await expectStep(4);
    await page.click('#log a[href="#step=2"]');
    await expectStep(2);
    await page.keyboard.press("Space");
    await expectStep(6);
    expect(await page.getAttribute("#play", "aria-pressed")).toBe("false");
  });

  test("a user's game with no scene shows its state, and names stay text", async () => {
    const name = '</script><img src=x onerror="document.title=1"><!--';
    const match = played(pig, 1, { names: [name, "Bø 🦙"], seed: `1${name}` });
    const page = await open(exported(formatRecord(match), "--game", "pig.ts"), "#step=1");
    expect(await page.locator("#seats bdi").allTextContents()).toEqual([`Seat 0 (${name})`, "Seat 1 (Bø 🦙)"]);
    expect(await page.textContent("header p")).toBe(`seed 1${name}`);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.textContent(".state")).toMatch(match.state.pot ? `pot: 0 → ${match.state.pot}` : "turn: 0 → 1");
  });

  test("a long match is packed, and any step of it can be reached", async () => {
    const match = played(pig, 12_000, { setup: { goal: 1_000_000 } });
    const file = exported(formatRecord(match), "--game", "pig.ts");
    expect(file.text).toContain('type="application/gzip"');
    const page = await open(file, "#step=99999");
    expect(await stepOf(page)).toBe(12_000);
    expect(await page.textContent(".state")).toContain(JSON.stringify(match.state.scores));
    expect(await page.textContent("#log .ending")).toBe("The match was stopped unfinished.");
    await page.keyboard.press("Home");
    expect(await page.textContent(".state")).toContain("scores: [0,0]");
  });
});
