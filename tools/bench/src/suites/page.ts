import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { type Match, startMatch } from "turnlog";
import { mctsBot, playMatch } from "turnlog/bots";
import { connectFour } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { endlessMarch, scratchFile } from "../long-matches.ts";
import { type Measurement, perSecond, rounded } from "../measure.ts";
import { BIN } from "../own-process.ts";

const STEPS = 100_000;
const LATE_STEP = 99_000;
const SPEED = 60;
const PLAY_MS = 10_000;

export async function measure(): Promise<Measurement[]> {
  const short = startMatch(connectFour, { seed: "1" });
  await playMatch(short, [mctsBot, mctsBot]);
  const file = scratchFile("long.html");
  const march = endlessMarch((steps) => steps >= STEPS);
  const began = performance.now();
  const html = pageOf(march);
  const seconds = (performance.now() - began) / 1000;
  writeFileSync(file, html);

  const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"])
    .toString()
    .trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const opened = performance.now();
    await page.goto(`${pathToFileURL(file)}#step=${LATE_STEP}`);
    await page.waitForSelector(".board");
    const opening = (performance.now() - opened) / 1000;
    const { steps, drawn } = await playFor(page);
    return [
      {
        work: `Export: Connect Four, ${short.stepCount} steps with the bots' notes`,
        ours: `${rounded(Buffer.byteLength(pageOf(short)) / 1000)} kB`,
      },
      {
        work: "Export: 100,000 steps of Alpaca Emblem",
        ours: `${rounded(seconds)} s, ${rounded(html.length / 1e6)} MB`,
      },
      { work: "That page in Chromium: opening at step 99,000", ours: `${rounded(opening)} s` },
      {
        work: "That page in Chromium: playing from there",
        ours: `${perSecond(steps, "steps")}, in ${perSecond(drawn, "frames")}`,
        beside: `the speed chosen, ${perSecond(SPEED, "steps")}`,
        ratio: `${rounded(steps / SPEED)}× the speed`,
      },
    ];
  } finally {
    await browser.close();
  }
}

function pageOf(match: Match): string {
  const [record, page] = [scratchFile("match.jsonl"), scratchFile("match.html")];
  writeFileSync(record, formatRecord(match));
  execFileSync(process.execPath, [BIN, "export", record, "--output", page, "--force"]);
  return readFileSync(page, "utf8");
}

/** The steps that go by in a second, and the frames that show a new one. Play skips steps where it cannot draw them. */
async function playFor(page: Page): Promise<{ steps: number; drawn: number }> {
  await page.selectOption("#speed", String(SPEED));
  await page.click("#play");
  return page.evaluate(async (ms) => {
    const step = (): number => Number(document.querySelector<HTMLInputElement>("#slider")?.value);
    const [first, start] = [step(), performance.now()];
    const seen = new Set<number>();
    while (performance.now() - start < ms) seen.add(await new Promise(requestAnimationFrame).then(step));
    const seconds = (performance.now() - start) / 1000;
    return { steps: (step() - first) / seconds, drawn: seen.size / seconds };
  }, PLAY_MS);
}
