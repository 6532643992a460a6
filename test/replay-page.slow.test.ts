import { readFileSync } from "node:fs";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { sceneOf } from "turnlog";
import { alpacaEmblem, asteroids, builtInGames, connectFour, hearts, kuhnPoker } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { awkwardControls, CHROMIUM, fingersOn, inChromium, PHONES, seriousFindings, soon } from "./support/browser.ts";
import { exported, played } from "./support/exports.ts";
import { PIG, ROOT, workspace } from "./support/turnlog.ts";

function showdown() {
  const match = played(kuhnPoker, 0);
  match.play(0, { type: "pass" });
  match.play(1, { type: "pass" });
  return match;
}

describe.skipIf(!CHROMIUM)("an exported replay", () => {
  const openUrl = inChromium();
  async function open({ url }, hash = "", options = {}) {
    const page = await openUrl(url + hash, options);
    await page.waitForSelector("#log [aria-current]");
    return page;
  }
  const stepOf = async (page) => Number(await page.inputValue("#slider"));
  const inBrowser = (parts = []) => parts.filter(({ terminalOnly }) => !terminalOnly);
  const textOf = (line = "") =>
    inBrowser([line].flat()).reduce(
      (text, part) => text + (typeof part === "string" ? part : (!part.picture && part.text) || ""),
      "",
    );

  test.each(builtInGames)("draws $name as its scene says", async (game) => {
    const match = played(game, 30);
    const page = await open(exported(formatRecord(match)), `#step=${match.stepCount}`);
    const { status, grid, hands, panels } = sceneOf(game, match.state, "all", match.steps.at(-1).events);
    const texts = (selector) => page.locator(selector).allTextContents();
    const data = (selector, key) =>
      page.locator(selector).evaluateAll((all, key) => all.map((one) => one.dataset[key]), key);
    const lines = inBrowser(panels).flatMap(({ lines }) => lines.map(textOf));
    expect(await texts(".status")).toEqual([textOf(status)]);
    expect((await texts(".line")).sort()).toEqual(lines.sort());
    expect(await data(".card", "text")).toEqual(inBrowser(hands).flatMap(({ cards }) => cards.map(({ text }) => text)));
    expect(new Set(await data(".piece", "place"))).toEqual(
      new Set(inBrowser(grid?.cells).map(({ x, y }) => `(${x}, ${y})`)),
    );
  });

  test("goes to a step by keys, buttons, the slider, the log, links and autoplay", async () => {
    const page = await open(exported(formatRecord(played(connectFour, 6))), "#step=2");
    const expectStep = async (step) => {
      await soon(() => stepOf(page)).toBe(step);
      await soon(() => page.url()).toMatch(new RegExp(`#step=${step}$`));
      expect(await page.locator(".piece").count()).toBe(step);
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
    await page.focus("#speed");
    await page.selectOption("#speed", "15");
    await page.keyboard.press("Home");
    await expectStep(0);
    await page.keyboard.press("Space");
    await expectStep(6);
    expect(await page.getAttribute("#play", "aria-pressed")).toBe("false");
    expect(await page.inputValue("#speed")).toBe("15");
  });

  test("tells nothing early unless asked, steps by event, and switches between seats", async () => {
    const match = showdown();
    const page = await open(exported(formatRecord(match)));
    const cards = () => page.locator(".card:not(.down)").evaluateAll((all) => all.map((card) => card.dataset.text));
    expect(await page.innerText("body")).not.toMatch(/Showdown|wins/);
    await page.selectOption("#viewer", "1");
    expect(await cards()).toEqual([match.state.cards[1]]);
    await page.getByLabel("Spoilers").check();
    expect(await page.innerText("#log")).toMatch(/First checks.*Showdown.*wins/s);
    expect(await page.innerText("#log")).not.toContain("hidden");
    await soon(() => page.url()).toContain("as=1");
    await page.reload();
    await soon(cards).toEqual([match.state.cards[1]]);

    await page.selectOption("#viewer", "all");
    await page.click(".stage");
    for (const sentence of ["First checks", "Second checks", "Showdown"]) {
      await page.keyboard.press("ArrowDown");
      expect(await page.innerText("#log p[aria-current]")).toContain(sentence);
    }
    expect(await page.innerText(".result")).toBe("");
    await page.getByRole("button", { name: "State" }).click();
    expect(await page.locator(".state div:has(ins)").allTextContents()).toEqual(["shown: false → true"]);
    await page.keyboard.press("ArrowDown");
    expect(await page.innerText(".result")).toContain("wins");
  });

  test("marks a search's hits on the slider, and goes from one to the next", async () => {
    const match = played(connectFour, 20);
    const hits = match.steps.filter(({ command }) => command.column === 2).map(({ step }) => step);
    const page = await open(exported(formatRecord(match)));
    await page.keyboard.press("/");
    await page.keyboard.type("Column 2");
    expect((await page.getAttribute(".hits path", "d")).match(/M/g)).toHaveLength(hits.length);
    for (const hit of [...hits, hits[0]]) {
      await page.keyboard.press("Enter");
      expect(await stepOf(page)).toBe(hit);
    }
    await page.keyboard.press("n");
    expect(await stepOf(page)).toBe(hits[1]);
    await page.getByRole("button", { name: "State" }).click();
    for (const key of ["/", "Escape", "N"]) await page.keyboard.press(key);
    expect([await page.inputValue("#search"), await stepOf(page)]).toEqual(["Column 2", hits[0]]);
  });

  test("says a step once, and searches what it shows", async () => {
    const match = played(alpacaEmblem, 120);
    const page = await open(exported(formatRecord(match)), `#step=${match.stepCount}`);
    const attack = match.steps.findLast(({ command }) => command.type === "useItemOn");
    await page.fill("#slider", String(attack.step));
    expect(await page.locator("#log li[aria-current] .command").count()).toBe(0);
    expect(await page.innerText("#log li[aria-current] p")).toMatch(/HP/);
    await page.fill("#search", "Red End turn");
    const ends = match.steps.filter(({ player, command }) => player === 1 && command.type === "endTurn");
    await page.keyboard.press("Enter");
    expect(ends.map(({ step }) => step)).toContain(await stepOf(page));
    expect(await page.innerText("#log li[aria-current] .command")).toMatch(/^Red: End/);
  });

  test("keeps a state's changes in sight, and leaves the arrow keys to a panel that scrolls", async () => {
    const page = await open(exported(formatRecord(played(alpacaEmblem, 40))), "#step=40", { viewport: PHONES[0] });
    await page.getByRole("button", { name: "State" }).click();
    const [pane, change] = await Promise.all(
      [".state", ".state ins"].map((css) => page.locator(css).first().boundingBox()),
    );
    expect(change.y + change.height).toBeLessThanOrEqual(pane.y + pane.height + 1);
    await page.getByRole("button", { name: "Show the unchanged fields too" }).click();
    await page.locator(".state").evaluate((state) => state.scrollTo(0, 0));
    await page.focus(".state");
    await page.keyboard.press("ArrowDown");
    await soon(() => page.locator(".state").evaluate((state) => state.scrollTop)).toBeGreaterThan(0);
    await page.keyboard.press("PageUp");
    expect(await stepOf(page)).toBe(40);
  });

  test("follows the match again after a swipe over the log, and fits 320 pixels", async () => {
    const options = { viewport: { width: 320, height: 568 }, hasTouch: true };
    const page = await open(exported(formatRecord(played(asteroids, 200))), "#step=100", options);
    const [last, speed] = await Promise.all(["#last", "#speed"].map((css) => page.locator(css).boundingBox()));
    expect(last.x + last.width).toBeLessThanOrEqual(speed.x);
    expect(await awkwardControls(page)).toEqual([]);
    const log = await page.locator(".log").boundingBox();
    const touch = await fingersOn(page);
    for (const [index, type] of ["touchStart", "touchMove", "touchMove", "touchEnd"].entries())
      await touch(type, type === "touchEnd" ? [] : [{ x: 100 + 40 * index, y: log.y + log.height / 2 }]);
    await page.tap("#play");
    await soon(() => stepOf(page)).toBeGreaterThan(110);
    await page.tap("#play");
    const current = await page.locator("#log li[aria-current] .number").boundingBox();
    expect((await page.isVisible(".follow")) || current.y < log.y + log.height).toBe(true);
  });

  test("links to a step in the view on show, and shows a seat the last trick of a deal", async () => {
    const match = played(hearts, 60);
    const { step } = match.steps.find(({ events }) => events.some(({ type }) => type === "dealt"));
    const page = await open(exported(formatRecord(match)), `#step=${step}`);
    for (const seat of ["1", "0"]) await page.selectOption("#viewer", seat);
    expect(await page.getAttribute("#position", "href")).toBe(`#as=0&step=${step}`);
    const trick = await page.locator(".ring .card").evaluateAll((cards) => cards.map((card) => card.dataset.text));
    expect(trick.sort()).toEqual(
      match.steps
        .slice(step - 4, step)
        .map(({ command }) => command.card)
        .sort(),
    );
  });

  test("shows a bot's note in the game's words, with its graph", async () => {
    const note = { value: 0.75, candidates: [{ command: { type: "drop", column: 3 }, value: 0.8, visits: 1200 }] };
    const record = formatRecord(played(connectFour, 3)).replace(
      '"step":1,',
      `"step":1,"note":${JSON.stringify(note)},`,
    );
    const page = await open(exported(record), "#step=2");
    await page.getByRole("button", { name: "Notes" }).click();
    expect(await page.innerText(".notes")).toMatch(/step 1: 0\.75.*Drop into column 3\s+0\.80\s+1,200/s);
    expect(await page.locator(".graph text").allTextContents()).toEqual(["1", "0.5", "0", "0", "step 3"]);
    expect(await page.getAttribute('.graph [data-color="red"]', "d")).toMatch(/^M100,22\.5/);
  });

  test("draws each side's chances, and goes to where they swung", async () => {
    const [record, policy] = ["tic-tac-toe.jsonl", "policies/tic-tac-toe-value.json"].map((file) =>
      join(ROOT, "test/stored", file),
    );
    const page = await open(exported(readFileSync(record), "--policy", policy));
    await page.getByRole("button", { name: "Chances" }).click();
    await page.getByRole("button", { name: "Show the whole match" }).click();
    expect(await page.locator(".graph path[data-color]").count()).toBe(2);
    const swings = page.locator(".notes").getByRole("button");
    expect(await page.locator(".graph circle").count()).toBe(await swings.count());
    expect(await swings.allInnerTexts()).toEqual(["Step 1", "Step 4", "Step 6"]);
    await swings.nth(1).click();
    expect(await stepOf(page)).toBe(4);
    expect(await page.innerText(".notes")).toMatch(/At step 4\s+X\s+32%\s+O\s+68%/);
  });

  test("plays in real time with its step in the address, and leaves a scrolled log alone", async () => {
    const page = await open(exported(formatRecord(played(asteroids, 400))), "#step=100");
    expect(await page.innerText("#speed option:checked")).toBe("Real time");
    await page.selectOption("#speed", "2");
    await page.keyboard.press("Space");
    await soon(() => Number(/#step=(\d+)$/.exec(page.url())[1])).toBeGreaterThan(100);
    await page.hover(".log");
    await page.mouse.wheel(0, -600);
    await page.waitForSelector(".follow");
    const step = await stepOf(page);
    await soon(() => stepOf(page)).toBeGreaterThan(step + 1);
    expect(await page.isVisible(".follow")).toBe(true);
    await page.click('#log a[href="#step=90"]');
    expect(await stepOf(page)).toBe(90);
  });

  test("fits phones whole, keeps the board still, and has no serious finding in either scheme", async () => {
    const page = await open(exported(formatRecord(played(alpacaEmblem, 40))));
    for (const phone of PHONES) {
      await page.setViewportSize(phone);
      await page.keyboard.press("Home");
      const box = await page.locator(".board .frame").boundingBox();
      const room = await page.locator("main").boundingBox();
      expect(box.y + box.height).toBeLessThanOrEqual(room.y + room.height);
      expect(box.x + box.width).toBeLessThanOrEqual(phone.width);
      expect(box.height).toBeGreaterThan(200);
      await page.keyboard.press("End");
      expect(await page.locator(".board .frame").boundingBox()).toEqual(box);
      expect(await awkwardControls(page)).toEqual([]);
    }
    await page.setViewportSize({ width: 1280, height: 720 });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await seriousFindings(page)).toEqual([]);
    }
  });

  test("outlines the state of a game with no scene, and names stay text", async () => {
    const name = '</script><img src=x onerror="document.title=1"><!--';
    const match = played(pig, 1, { names: [name, "Bø 🦙"], seed: `1${name}` });
    const page = await open(exported(formatRecord(match), "--game", "pig.ts"), "#step=1");
    expect(await page.locator("#seats bdi").allTextContents()).toEqual([`Seat 0 (${name})`, "Seat 1 (Bø 🦙)"]);
    expect(await page.textContent("header p")).toBe(`seed 1${name}`);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.textContent(".panel")).toMatch(match.state.pot ? `pot: 0 → ${match.state.pot}` : "turn: 0 → 1");
  });

  test("draws a user's pictures as outlines or text, never markup, and outlives a scene of the wrong shape", async () => {
    const markup = '"/><script>document.title=1</script><image href="x" onerror="document.title=1';
    const pictures = [{ path: "M0 0h9v9z", size: 9 }, { emoji: markup }, markup, "constructor", "crown"];
    const cells = pictures.map((picture, x) => ({ x, y: 0, text: "?", name: markup, picture }));
    const scene = `({ pot, turn }) => pot || turn ? { grid: 7 } : { grid: { width: 5, height: 1, cells: ${JSON.stringify(cells)} } }`;
    const space = workspace({
      "match.jsonl": formatRecord(played(pig, 1)),
      "pig.ts": PIG.replace("invariants:", `scene: ${scene}, invariants:`),
    });
    const { file } = space.json("export", "match.jsonl", "--game", "pig.ts");
    const page = await open({ url: `file://${space.path(file)}` });
    expect(await page.locator(".piece").allTextContents()).toEqual(["", markup, "?", "?", ""]);
    await page.hover(".board");
    expect(await page.innerText("[role=tooltip]")).toBe(markup);
    expect(await page.locator("#app :is(script, image)").count()).toBe(0);
    await page.keyboard.press("End");
    expect(await page.innerText("main")).toContain("cannot be drawn");
    await page.keyboard.press("Home");
    expect(await page.locator(".piece").count()).toBe(5);
  });

  test("draws hexes and fog, and knows which hex holds a point, at its corners too", async () => {
    const places = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => ({ x, y })));
    const terrain = places.map(({ x, y }) => ({ x, y, color: "green", name: `${x} ${y}` }));
    const grid = { width: 3, height: 3, tiling: "hex", labels: "letters", cells: [], terrain, fog: [{ x: 1, y: 2 }] };
    const space = workspace({
      "match.jsonl": formatRecord(played(pig, 1)),
      "pig.ts": PIG.replace("invariants:", `scene: () => (${JSON.stringify({ grid })}), invariants:`),
    });
    const page = await open({
      url: `file://${space.path(space.json("export", "match.jsonl", "--game", "pig.ts").file)}`,
    });
    expect((await page.locator(".coordinates text").allTextContents()).join("")).toBe("abc123");
    const { x, y, width, height } = await page.locator(".ground").nth(4).boundingBox();
    const names = { "1 1": [0.5, 0.03], "1 0": [0.05, 0.05], "2 0": [0.95, 0.05], "1 2 (out of sight)": [0.05, 0.95] };
    for (const [name, [across, down]] of Object.entries(names)) {
      await page.mouse.move(x + across * width, y + down * height);
      await soon(() => page.innerText("[role=tooltip]")).toBe(name);
    }
  });

  test("of a long match is packed, and any step of it and of its log can be reached", async () => {
    const match = played(pig, 12_000, { setup: { goal: 1_000_000 } });
    const file = exported(formatRecord(match), "--game", "pig.ts");
    expect(file.text).toContain('type="application/gzip"');
    const page = await open(file, "#step=99999");
    expect(await stepOf(page)).toBe(12_000);
    expect(await page.textContent(".panel")).toContain(String(match.state.scores[0]));
    expect(await page.textContent("#log .ending")).toBe("The match was stopped unfinished.");
    const scrollUp = () => page.locator(".log-scroller").evaluate((list) => list.scrollTo(0, 0));
    await soon(() =>
      scrollUp()
        .then(() => page.innerText("#log .number"))
        .then(Number),
    ).toBeLessThan(11_400);
    await page.keyboard.press("Home");
    expect(await page.textContent(".panel")).toContain("scores: 0, 0");
  });
});
