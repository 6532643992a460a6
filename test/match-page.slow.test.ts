import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { awkwardControls, CHROMIUM, inChromium, PHONES, seriousFindings, soon } from "./support/browser.ts";
import { workspace } from "./support/turnlog.ts";
import { button, start, startWeb, stepOf } from "./support/web.ts";

const PHONE = { viewport: PHONES[0], hasTouch: true };

/** A way to a server that can swallow all that is sent, and tell neither end, as a phone's network does in a tunnel. */
async function networkTo(url) {
  const network = { isSilent: false };
  const sockets = [];
  const relay = createServer((near) => {
    if (network.isSilent) return void near.destroy();
    const far = createConnection(new URL(url).port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from.on("error", () => {}).on("data", (chunk) => network.isSilent || to.write(chunk)));
    }
  }).listen(0, "127.0.0.1");
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(relay, "listening");
  return Object.assign(network, { url: `http://127.0.0.1:${relay.address().port}/` });
}

describe.skipIf(!CHROMIUM)("a match in the page", () => {
  const open = inChromium(/WebSocket connection .* failed/);

  test("when the network goes silent it says so, and then plays every tap in order, each for the seat that is due", async () => {
    const network = await networkTo((await startWeb(workspace(), "tic-tac-toe", "connect-four")).url);
    const page = await open(network.url, PHONE);
    for (const [game, seat, moves] of [
      ["tic-tac-toe", "O", /^0\s+The start\s+1\s+X [^\n]*\b0\b[^\n]*\s+2\s+O [^\n]*\b2\b[^\n]*$/],
      ["connect-four", "Yellow", /^0\s+The start\s+1\s+Red .* column 0\.\s+2\s+Yellow .* column 2\.$/],
    ]) {
      await start(page, network.url, game, () => page.getByLabel(`Who plays ${seat}`).selectOption("me"));
      const cells = await Promise.all(
        [0, 1, 2].map((x) => page.locator(`.target[data-place="(${x}, 0)"]`).boundingBox()),
      );
      const tap = ({ x, y, width, height }) => page.touchscreen.tap(x + width / 2, y + height / 2);
      network.isSilent = true;
      await tap(cells[0]);
      await page.waitForSelector(".sending, .offline:not(:empty)");
      await tap(cells[1]);
      await button(page, /Undo/).tap();
      await tap(cells[2]);
      await soon(() => page.textContent(".offline")).toBe("Offline. Reconnecting…");
      expect(await stepOf(page)).toBe(0);
      network.isSilent = false;
      await soon(() => page.innerText("#log")).toMatch(moves);
      await soon(() => page.locator(".connection").allTextContents()).toEqual([""]);
    }
  });

  test("the creator may try an invitation and replace its holder, and everyone sees who has left", async () => {
    const { url } = await startWeb(workspace(), "goofspiel");
    const ana = await open(url, PHONE);
    await start(ana, url, "goofspiel", async () => {
      await ana.getByLabel("Players", { exact: true }).and(ana.locator("input")).fill("3");
      await ana.locator(".seat-row select").nth(2).waitFor();
      await ana.locator(".seat-row select").nth(1).selectOption("friend");
    });
    const invitation = () => ana.locator(".link-field input").first().inputValue();
    expect(await ana.innerText("dialog")).toMatch(/address is your seat.*keep it private/s);
    expect([...(await seriousFindings(ana)), ...(await awkwardControls(ana))]).toEqual([]);
    const link = await invitation();
    await ana.goto(link);
    await soon(() => ana.innerText("main")).toContain("This is your own invitation");
    await ana.getByRole("link", { name: "Back to my seat" }).tap();

    const stranger = await open(link);
    await stranger.waitForSelector(".stage");
    await ana.waitForSelector("dialog", { state: "detached" });
    await button(ana, "Links and more").tap();
    await button(ana, /Invite someone else/).tap();
    await button(ana, "Yes, take back the seat").tap();
    await soon(() => stranger.innerText("main")).toContain("has invited someone else");
    await soon(invitation).toContain("invitation=");
    await stranger.goto(await invitation());
    await soon(() => stranger.innerText("#log")).toMatch(/Someone else sat as .* may have seen its secrets/);

    await button(ana, "Close").tap();
    await button(stranger, "Links and more").click();
    await button(stranger, "Resign…").click();
    await button(stranger, "Yes, resign").click();
    for (const page of [ana, stranger]) {
      await soon(() => page.innerText("#log")).toMatch(/resigned\. A bot stands in\./);
      expect(await page.innerText("#seats")).toContain("resigned, bot plays");
    }
    expect(await stranger.locator(".due").count()).toBe(0);
  });

  test("a record from disk is watched and played on from, and so is the match that comes of that", async () => {
    const space = workspace();
    space.turnlog("run", "tic-tac-toe", "--seed", "1", "--bots", "random,random", "-o", "old.jsonl");
    const { run } = await startWeb(space, "tic-tac-toe", "old.jsonl");
    await soon(() => run.stdout).toContain("#record=");
    const page = await open(/http\S+#record=\S+/.exec(run.stdout)[0], PHONE);
    const playFrom = async (step, seat) => {
      await page.fill("#slider", String(step));
      const before = await page.innerText("#log");
      expect(await awkwardControls(page)).toEqual([]);
      await button(page, "Play from here").tap();
      await button(page, `Play as ${seat}`).tap();
      await page.waitForSelector(".action-bar.due");
      expect(await page.innerText("#log")).toBe(before);
    };
    await playFrom(3, "O");
    await button(page, "Links and more").tap();
    await button(page, "Resign…").tap();
    await button(page, "Yes, resign").tap();
    await soon(() => page.innerText(".headline")).toMatch(/^O resigned\. X \(\w+\) wins\.$/);
    await page.getByRole("link", { name: "Watch the replay" }).tap();
    await playFrom(2, "X");
  });

  test("the lobby speaks a player's words, keeps a form that is left, and can take any match off its list", async () => {
    const { url } = await startWeb(workspace(), "titan-defense");
    const page = await open(`${url}#match=0123`, PHONE);
    await soon(() => page.innerText("main")).toContain("This link is cut short");
    await page.getByRole("link", { name: "All games" }).tap();
    await page.getByRole("heading", { name: "Titan Defense" }).tap();
    await button(page, "Add to Titans").tap();
    await page.getByLabel("Titans 1: y").fill("1");
    for (const [field, typed, problem, mended] of [
      ["Phase The", "0.5", "Phase: expected a whole number.", "1"],
      ["Phase The", "99", "Phase: too big: it must be at most 10.", "1"],
      ["Titans 1: y", "9", "Titans 1: y: a titan walks in a lane, row 1 or 2.", "2"],
    ]) {
      await page.getByLabel(field).fill(typed);
      await soon(() => page.innerText(".problem")).toBe(problem);
      await page.getByLabel(field).fill(mended);
    }
    await button(page, "Start the match").tap();
    await page.waitForSelector(".stage");
    const link = page.url();
    await page.goBack();
    expect(await page.getByLabel("Titans 1: y").inputValue()).toBe("2");
    await page.goto(link.slice(0, -3));
    await soon(() => page.innerText("main")).toContain("It may be cut short");

    await page.goto(url);
    await soon(() => page.innerText(".matches")).toMatch(/Titan Defense.*Your turn\s+0 steps · .*\d{4}/s);
    for (const name of ["Take off this list", "Put back"]) await button(page, name).tap();
    await page.reload();
    await button(page, "Take off this list").tap();
    await page.reload();
    await page.waitForSelector(".thumbnail .board");
    expect(await page.locator(".matches").count()).toBe(0);
  });
});
