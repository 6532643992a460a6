import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BIN, ROOT, workspace } from "./support/turnlog.ts";

const CROWD = readFileSync(join(ROOT, "tools/fixtures/crowd.ts"), "utf8");
const REPORT_PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS / 1024));';

/** A workspace with the crowd, whose `measured` runs a command in a heap of so many MB and reports its peak. */
function crowded(files = {}) {
  const space = workspace({ "crowd.ts": CROWD, "peak.cjs": REPORT_PEAK, ...files });
  const measured = (heap, ...args) => {
    const run = space.exec(process.execPath, [`--max-old-space-size=${heap}`, "-r", "./peak.cjs", BIN, ...args]);
    return { ...run, megabytes: Number(/peak (.*)/.exec(run.stderr)?.[1]) };
  };
  return { ...space, measured };
}

test("a record of a 1 MB state opens within 200 MB, and a list's history is streamed", () => {
  const { turnlog, measured } = crowded();
  turnlog("run", "crowd.ts", "--max-steps", "2000", "-o", "long.jsonl");
  const shown = measured(2000, "show", "long.jsonl", "--game", "crowd.ts", "--at", "0", "--path", "hits");
  expect([shown.status, shown.megabytes]).toEqual([0, expect.toSatisfy((peak) => peak < 200)]);

  turnlog("run", "crowd.ts", "--max-steps", "400", "--setup", '{"units":1000}', "-o", "short.jsonl");
  const why = measured(48, "why", "short.jsonl", "units", "--game", "crowd.ts", "--json");
  expect(why.stdout.length).toBeGreaterThan(48 * 2 ** 20);
  expect(JSON.parse(why.stdout).changes).toHaveLength(400);
});

test("a small .gz that unpacks past the limit is refused within 200 MB", () => {
  const bomb = Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(2 ** 24, " "))));
  const { status, stderr, megabytes } = crowded({ "bomb.jsonl.gz": bomb }).measured(2000, "show", "bomb.jsonl.gz");
  expect([status, stderr]).toEqual([2, expect.stringContaining("unpacked, is larger than the limit of 1,024 MiB")]);
  expect(megabytes).toBeLessThan(200);
});

test.each([
  ["lines", (commands) => commands.join("\n")],
  ["one list", (commands) => `[${commands.join(",\n")}]`],
])("a long list of commands, as %s, takes little more heap than its text", (_, layOut) => {
  const { measured } = crowded({ "many.json": layOut(Array(300_000).fill('{"type":"hit"}')) });
  const { stderr } = measured(48, "run", "crowd.ts", "--commands", "many.json", "--max-steps", "1000");
  expect(stderr).toContain("299,000 commands from line 1001 on not played");
});
