import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";

export const CHROMIUM = findProgram("chromium", "chromium-browser", "google-chrome");

export const PHONES = [
  { width: 360, height: 640 },
  { width: 375, height: 553 },
  { width: 844, height: 340 },
];

/**
 * Runs one Chromium for the tests of a block, and returns a function that opens a page in a profile of its own.
 * A test fails if its page throws, logs anything that `expected` does not match, or asks another origin or file for anything.
 */
export function inChromium(expected = /$^/) {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM });
  });
  afterAll(() => browser.close());
  return async (url, options = {}) => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(90_000);
    const complaints = [];
    page.on("console", (message) => expected.test(message.text()) || complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => request.url().startsWith(url.split("#")[0]) || complaints.push(request.url()));
    onTestFinished(() => page.close().then(() => expect(complaints).toEqual([])));
    await page.goto(url);
    return page;
  };
}

/** `expect.poll`, with the patience that a loaded machine needs. */
export function soon(read) {
  return expect.poll(read, { timeout: 90_000 });
}

/** What axe finds of serious or critical impact, as "rule: element". */
export async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The controls in sight that are too small for a thumb or that stick out of the window. */
export function awkwardControls(page) {
  return page.locator("button:not(.card, .state *), select").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height, left, right } = control.getBoundingClientRect();
        return width > 0 && (Math.min(width, height) < 44 || left < 0 || right > innerWidth + 1);
      })
      .map((control) => control.outerHTML),
  );
}

/** Gives a function that sends the page a touch event with all the fingers that are down, as Playwright's one tap cannot. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  return (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
}
