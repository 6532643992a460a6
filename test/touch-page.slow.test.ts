import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM, fingersOn, inChromium, PHONES, seriousFindings, soon } from "./support/browser.ts";
import { PIG, workspace } from "./support/turnlog.ts";
import { button, startWeb, stepOf } from "./support/web.ts";

describe.skipIf(!CHROMIUM)("the page under a finger", () => {
  const open = inChromium();

  /** Starts a match on a short phone, against the bots that the form suggests. */
  async function sitDown(game, files = {}) {
    const { url } = await startWeb(workspace(files), Object.keys(files)[0] ?? game);
    const page = await open(`${url}#game=${game}`, { viewport: PHONES[1], hasTouch: true });
    await page.waitForSelector(".seat-row");
    await page.getByLabel("Seed").fill("1");
    await button(page, "Start the match").tap();
    await page.waitForSelector(".action-bar.due");
    return page;
  }

  async function middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  test("two actions with one label both get a button", async () => {
    const actions = '["roll", "hold"].map((type, key) => ({ key: String(key), label: "go", command: { type } }))';
    const source = PIG.replace("invariants:", `controls: { prompt: () => ({ actions: ${actions} }) }, invariants:`);
    const page = await sitDown("pig", { "pig.ts": source });
    await soon(() => page.locator(".action").allTextContents()).toEqual(["go (0)", "go (1)"]);
  });

  test("in Asteroids, one finger holds an arrow while another shoots", async () => {
    const page = await sitDown("asteroids");
    const touch = await fingersOn(page);
    const arrow = { ...(await middleOf(button(page, "move left"))), id: 1 };
    const trigger = { ...(await middleOf(button(page, "shoot"))), id: 2 };
    const commands = [];
    await page.exposeFunction("note", (type) => commands.push(type));
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) {
        window.note(JSON.parse(message).params?.command?.type);
        send.call(this, message);
      };
    });
    await touch("touchStart", [arrow]);
    await soon(() => commands).toContain("move");
    await touch("touchStart", [arrow, trigger]);
    await touch("touchEnd", [trigger]);
    await soon(() => commands.join()).toMatch(/shoot(.*move){4}/);
  });

  test("a first tap on a tower or a titled card shows what a second will do, and the log stays in sight", async () => {
    const page = await sitDown("titan-defense");
    await button(page, /arrow/).tap();
    await soon(() => stepOf(page)).toBe(1);
    const tower = page.locator('.target[data-place="(6, 0)"]');
    await tower.tap();
    await soon(() => page.innerText(".hint")).toMatch(/Level 2 deals.*Tap again to upgrade/s);
    expect(await stepOf(page)).toBe(1);
    await tower.tap();
    await soon(() => stepOf(page)).toBe(2);
    const newest = await page.locator("#log li[aria-current] p").last().boundingBox();
    expect(newest.y + newest.height).toBeLessThanOrEqual(PHONES[1].height);

    const market = await sitDown("harbour");
    const raft = market.locator('button.card[data-text="raft"]');
    await raft.tap();
    expect(await market.innerText("[role=tooltip]")).toMatch(/raft.*Tap again: buy raft/is);
    expect(await stepOf(market)).toBe(0);
    await raft.tap();
    await soon(() => market.innerText("#log")).toContain("Blue buys raft.");
  });

  test("in Alpaca Emblem, a first tap gives nothing away, and a double tap on Cancel does not end the turn", async () => {
    const page = await sitDown("alpaca-emblem");
    const step = await stepOf(page);
    await page.tap('.target[data-place="(0, 0)"]');
    await button(page, /^item/).tap();
    await soon(() => page.innerText(".hint")).toContain("item 1 of");
    await page.tap('.target[data-place="(0, 1)"]');
    await soon(() => page.innerText(".hint")).toContain("Tap again to give");
    const { x, y } = await middleOf(button(page, /^Cancel/));
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 5000);
    await page.touchscreen.tap(x, y);
    await soon(() => button(page, /^item|^put back/).count()).toBe(0);
    await page.touchscreen.tap(x, y);
    await page.clock.resume();
    await page.waitForSelector(".sending", { state: "detached" });
    expect(await stepOf(page)).toBe(step);
  });

  test("a card game with no scene is played through by tapping cards, none of whose words is broken or cut off", async () => {
    const source = readFileSync(new URL("../tools/fixtures/skirmish.ts", import.meta.url), "utf8");
    const page = await sitDown("skirmish", { "skirmish.ts": source.replace("hitPoints: 15", "hitPoints: 4") });
    const unreadable = () =>
      page.locator(".card-title, .card-text").evaluateAll((parts) =>
        parts.flatMap((part) => {
          const card = part.parentElement.getBoundingClientRect();
          return [...part.textContent.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(part.firstChild, index);
            range.setEnd(part.firstChild, index + word.length);
            const [box, second] = range.getClientRects();
            const isSmall = Number.parseFloat(getComputedStyle(part).fontSize) < 11;
            return box && (second || isSmall || box.right > card.right || box.bottom > card.bottom) ? word : [];
          });
        }),
      );
    expect(await page.innerText("h1")).toBe("Skirmish");
    expect(await page.locator(".areas[data-cut]").count()).toBe(1);
    expect(await page.locator(".choices button").allInnerTexts()).toEqual(["Hold back"]);
    expect(await seriousFindings(page)).toEqual([]);
    const [market, hand] = ["Market", "Hand"].map((title) =>
      page.locator(`.flowing:has(h2:text-is("${title}")) button`),
    );
    for (const _ of [1, 2]) await market.first().tap();
    await soon(() => page.innerText(".hint")).toBe("Discard down · Pick 2");
    for (const card of [0, 1]) await hand.nth(card).tap();
    await button(page, "Confirm (2)").tap();
    await page.waitForSelector('.flowing:has(h2:text-is("Discard pile")) .written');
    for (;;) {
      await page.waitForSelector(".due .move, .result:not(:empty)");
      expect(await unreadable()).toEqual([]);
      if (await page.textContent(".result")) break;
      const step = await stepOf(page);
      if ((await hand.count()) === 0) await button(page, "hold back").tap();
      else for (const _ of [1, 2]) await hand.first().tap();
      await soon(() => stepOf(page)).toBeGreaterThan(step);
    }
    expect(await page.innerText("#log")).toMatch(/Seat 0 recruits.*Seat 0 discards/s);
  });

  test("on a hex map, a finger, the mouse and the keys each pick a unit, see its reach, and move it", async () => {
    const page = await sitDown("lanterns");
    const marks = (kind) => page.locator(`.mark[data-kind="${kind}"]`);
    const pointAt = (press) => async () => {
      const { x, y } = await middleOf(marks("reach").first());
      await press(x, y);
    };
    const byKeys = async () => {
      for (const key of [".", "Enter"]) await page.keyboard.press(key);
    };
    for (const pick of [
      pointAt((x, y) => page.touchscreen.tap(x, y)),
      pointAt((x, y) => page.mouse.click(x, y)),
      byKeys,
    ]) {
      await soon(() => page.innerText(".hint")).toMatch(/^Pick a marked cell/);
      const step = await stepOf(page);
      await pick();
      await soon(() => page.innerText(".hint")).toMatch(/^From \w\d, pick/);
      expect(await marks("actor").count()).toBe(1);
      await pick();
      await soon(() => stepOf(page)).toBeGreaterThan(step);
    }
    expect(await page.getAttribute(".fog", "d")).toMatch(/^M/);
  });

  test("a double click does not fire the button that its first half brought up", async () => {
    const page = await sitDown("tic-tac-toe");
    await button(page, "Links and more").click();
    const { x, y } = await middleOf(button(page, "Resign…"));
    // The page's timers stand still, so that the two clicks are close together however slow the machine is.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 5000);
    await page.mouse.dblclick(x, y);
    await page.clock.resume();
    await button(page, "Yes, resign").click({ trial: true });
    expect(await page.textContent(".result")).toBe("");
    await button(page, "Yes, resign").click();
    await soon(() => page.textContent(".result")).toContain("wins");
  });
});
