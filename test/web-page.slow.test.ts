import { builtInGames } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { awkwardControls, CHROMIUM, inChromium, PHONES, seriousFindings, soon } from "./support/browser.ts";
import { PIG, workspace } from "./support/turnlog.ts";
import { button, start, startWeb, stepOf } from "./support/web.ts";

const MY_TURN = ".action-bar.due";

/** A decision of each kind that the kit has, one after another. */
const QUIZ = `
import { defineGame, z } from "turnlog";
const OFFERS = [
  { type: "keep", prompt: "Keep two", fields: { cards: { kind: "set", from: ["a", "a", "b"], min: 2, max: 2 } } },
  { type: "stack", prompt: "Stack them", fields: { cards: { kind: "order", from: ["x", "y"], min: 2, max: 2 } } },
  { type: "bid", prompt: "Bid", fields: { on: { kind: "one", from: ["tea", "rum"] }, sum: { kind: "amount", min: 1, max: 900 } } },
];
const EXAMPLES = [{ type: "keep", cards: ["a", "b"] }, { type: "stack", cards: ["x", "y"] }, { type: "bid", on: "tea", sum: 1 }];
export default defineGame({
  name: "quiz",
  rulesVersion: 1,
  schemas: { setup: z.object({}), command: z.looseObject({ type: z.enum(["keep", "stack", "bid"]) }), event: z.object({ type: z.literal("answered") }) },
  players: () => 1,
  start: () => ({ asked: 0 }),
  active: () => [0],
  unlisted: ["keep", "stack", "bid"],
  legal: ({ asked }) => [EXAMPLES[asked]],
  offers: ({ asked }) => [OFFERS[asked]],
  refuse: (_, { sum }) => (sum === 13 ? { code: "unlucky", message: "Nobody bids 13." } : undefined),
  resolve: ({ emit }) => emit({ type: "answered" }),
  reduce: (state) => void state.asked++,
  outcome: ({ asked }) => (asked === 3 ? { winners: [0] } : undefined),
  scene: () => ({ hands: [{ title: "Hand", cards: ["a", "a", "b"].map((text) => ({ text, choice: text })) }] }),
});
`;

describe.skipIf(!CHROMIUM)("turnlog web", () => {
  const open = inChromium(/WebSocket connection .* failed/);
  const cell = (page, x, y) => page.locator(`.target[data-place="(${x}, ${y})"]`);

  test("a shared screen paints no card before its holder asks, after a reload or a rematch", async () => {
    const { url } = await startWeb(workspace(), "kuhn-poker");
    const page = await open(url);
    await start(page, url, "kuhn-poker", () => page.getByLabel("Who plays Second").selectOption("me"));
    await button(page, "bet").click();
    await page.addInitScript(() => {
      const note = () => (window.hadCard ||= document.querySelector(".card") !== null);
      new MutationObserver(note).observe(document, { childList: true, subtree: true });
    });
    await button(page, /Show Second/).waitFor();
    await page.reload();
    await button(page, /Show Second/).waitFor();
    expect(await page.evaluate(() => window.hadCard)).toBe(false);
    await button(page, /Show Second/).click();
    await button(page, "call").click();
    await button(page, "Rematch").click();
    await button(page, /Show First/).waitFor();
    expect(await page.locator(".card").count()).toBe(0);
  });

  test("two browsers finish a match through a reload and a restart, watched by a third, then play again", async () => {
    const space = workspace();
    const { url, run } = await startWeb(space, "kuhn-poker");
    const name = "<img src=x>";
    const ana = await open(url);
    await start(ana, url, "kuhn-poker", async () => {
      await ana.getByLabel("Who plays Second").selectOption("friend");
      await ana.getByLabel("The name of Second's player").fill(name);
      await ana.getByLabel("Time for a move").selectOption("10 minutes");
    });
    const watcher = await open(await ana.getByLabel("Link for spectators").inputValue());
    const bo = await open(await ana.getByLabel("Link for Second").inputValue(), {
      viewport: PHONES[0],
      hasTouch: true,
    });
    await ana.waitForSelector("dialog", { state: "detached" });
    const faceUp = (page) => page.locator(".card").evaluateAll((cards) => cards.map((card) => "text" in card.dataset));
    await soon(() => Promise.all([ana, bo, watcher].map(faceUp))).toEqual([
      [true, false],
      [false, true],
      [false, false],
    ]);
    expect(await bo.textContent("#seats")).toContain(`Second (${name})`);

    await button(ana, "check").click();
    await bo.reload();
    await soon(() => bo.textContent("[role=timer]")).toMatch(/^(10|9|8):\d\d$/);
    run.child.kill("SIGKILL");
    await soon(() => ana.textContent(".offline")).toBe("Offline. Reconnecting…");
    await startWeb(space, "kuhn-poker", "--port", new URL(url).port);
    await button(bo, "bet").tap();
    await button(ana, "call").click();
    for (const page of [ana, bo, watcher]) await soon(() => page.textContent(".result")).toContain("wins");
    expect(await faceUp(watcher)).toEqual([true, true]);
    expect(await watcher.innerText("#log")).toMatch(/First checks.*Second bets.*First calls.*Showdown/s);

    await watcher.getByRole("link", { name: "Watch the replay" }).click();
    await watcher.fill("#slider", "3");
    expect(await watcher.textContent(".result")).toContain("wins");
    await button(bo, "Rematch").tap();
    await button(ana, "Join the rematch").click();
    await button(ana, "bet").click();
    await bo.waitForSelector(MY_TURN);
    await bo.getByRole("link", { name: "All games" }).tap();
    await soon(() => bo.locator(".matches a").allInnerTexts()).toEqual([
      expect.stringContaining("Your turn"),
      expect.stringContaining("wins"),
    ]);
  });

  test("every built-in game takes a move on a phone, and Asteroids goes on by itself", async () => {
    const { url } = await startWeb(workspace());
    const page = await open(url, { viewport: PHONES[1], hasTouch: true });
    for (const { name, controls } of builtInGames) {
      await start(page, url, name, async () => {
        for (const seat of await page.locator(".seat-row select").all()) await seat.selectOption("me");
      });
      await page.waitForSelector(MY_TURN);
      expect(await awkwardControls(page), name).toEqual([]);
      if (controls?.clock?.realTime) {
        await page.locator(".move").first().tap();
        await soon(() => stepOf(page)).toBeGreaterThan(5);
        continue;
      }
      await button(page, /All moves/).tap();
      await page.locator(".moves button").first().tap();
      const hasMoved = async () => (await page.locator("#log li:nth-child(2), .waiting button").count()) > 0;
      // Where that move is a form, cards are picked until it can be confirmed.
      for (let card = 0; !(await hasMoved()) && (await page.locator(".choices .primary").count()) > 0; card++) {
        await page
          .locator("button.card")
          .nth(card)
          .tap({ position: { x: 5, y: 20 } });
        if (await page.isEnabled(".choices .primary"))
          await page.tap(".choices .primary").then(() => soon(hasMoved).toBe(true));
      }
      await soon(hasMoved).toBe(true);
    }
  });

  test("a click plays against a bot, a refusal is explained, undo takes back both moves, and axe finds nothing serious", async () => {
    const { url } = await startWeb(workspace(), "tic-tac-toe");
    const page = await open(url);
    await page.waitForSelector(".thumbnail .board");
    const findings = await seriousFindings(page);
    await start(page, url, "tic-tac-toe", async () => findings.push(...(await seriousFindings(page))));
    await soon(() => page.locator(".target").count()).toBe(9);
    await cell(page, 1, 1).click();
    await soon(() => page.locator(".target").count()).toBe(7);
    await page.click('.piece[data-place="(1, 1)"]');
    await soon(() => page.textContent(".hint .problem")).toMatch(/4/);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      findings.push(...(await seriousFindings(page)));
    }
    expect(findings).toEqual([]);
    await button(page, /Undo/).click();
    await soon(() => page.locator(".target").count()).toBe(9);
    expect(await stepOf(page)).toBe(0);
  });

  test("the keyboard alone starts a match and answers every kind of decision", async () => {
    const { url } = await startWeb(workspace({ "quiz.ts": QUIZ }), "quiz.ts", "connect-four");
    const page = await open(url);
    /** Goes by Tab to the next control that matches, and presses a key there. */
    const use = async (selector, key = "Enter") => {
      await page.waitForSelector(selector);
      while (!(await page.locator(selector).evaluateAll((all) => all.includes(document.activeElement))))
        await page.keyboard.press("Tab");
      await page.keyboard.press(key);
    };
    await use('a[href="#game=quiz"]');
    await use("[type=submit]:enabled");
    for (const _ of [1, 2]) await use('button.card[data-text="a"]:not([aria-pressed])');
    await use(".choices .primary");
    for (const option of ["y", "x"]) await use(`.option:text-is("${option}")`);
    await use(".choices .primary");
    await use('.option:text-is("rum")');
    await use("[type=number]", "ControlOrMeta+a");
    await page.keyboard.type("13\n");
    await soon(() => page.textContent(".hint")).toBe("Nobody bids 13.");
    await page.keyboard.type("0\n");
    await soon(() => page.textContent(".hint")).toBe("You win!");
    expect(await page.innerText("#log")).toMatch(/cards=\["a","a"\].*cards=\["y","x"\].*on="rum" sum=130/s);

    await use('a[href="#"]');
    await use('a[href="#game=connect-four"]');
    await use("[type=submit]:enabled");
    await page.waitForSelector(".target");
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await soon(() => page.innerText("#log")).toContain("Red drops a disc into column 5.");
  });

  test("lists in a setup are ticked or built row by row, and a card in the market is bought with a click", async () => {
    const { url } = await startWeb(workspace(), "harbour", "titan-defense");
    const page = await open(url);
    await start(page, url, "harbour", () => page.getByRole("checkbox", { name: "Sieve" }).uncheck());
    expect(await page.locator('.card[data-text="sieve"]').count()).toBe(0);
    await page.waitForSelector("button.card");
    expect(await seriousFindings(page)).toEqual([]);
    await page.click('button.card[data-text="raft"]');
    await soon(() => page.innerText("#log")).toContain("Blue buys raft.");

    await start(page, url, "titan-defense", async () => {
      for (const _ of [1, 2]) await button(page, "Add to Towers").click();
      await page.getByLabel("Towers 2: x").fill("7");
      await button(page, "Remove Towers 1").click();
      expect(await page.getByLabel("Towers 1: x").inputValue()).toBe("7");
    });
    const board = await page.getAttribute(".board", "aria-label");
    expect(board.match(/arrow tower at \(.*?\)/g)).toEqual(["arrow tower at (7, 0)"]);
  });

  test("a game with no scene or controls is set up from its schema, played, and reloaded when its file changes", async () => {
    const space = workspace({ "pig.ts": PIG });
    const { url, run } = await startWeb(space, "pig.ts");
    const page = await open(url);
    await start(page, url, "pig", async () => {
      await page.getByLabel("Who plays Seat 1").selectOption("me");
      await page.getByLabel("Goal").fill("42");
    });
    expect(await page.innerText(".panel")).toContain("goal: 42");
    await button(page, "roll").click();
    await soon(() => page.innerText("#log")).toContain('"rolled"');
    space.write("pig.ts", PIG.replace("invariants:", 'describe: () => "The die is cast.", invariants:'));
    await soon(() => page.innerText("#log")).toContain("The die is cast.");
    expect(await stepOf(page)).toBe(1);
    space.write("pig.ts", PIG.replace("invariants:", 'scene() { throw new Error("a secret slip"); }, invariants:'));
    await soon(() => page.innerText("main")).toContain("scene threw");
    await soon(() => run.stderr).toContain("a secret slip");
    expect(await page.innerText("main")).not.toContain("a secret slip");
  });
});
