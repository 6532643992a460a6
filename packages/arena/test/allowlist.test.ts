import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { expect, onTestFinished, test } from "vitest";
import { fingerprintsOf } from "../src/fingerprints.ts";
import { admit } from "../src/redis/allowlist.ts";
import { JOB_VERSION } from "../src/redis/job.ts";

const allowlist = { games: [pig], bots: ["./own.js:depth=2"] };
const code = await fingerprintsOf(pig, []);

function job({ bots = ["random"], ...fields }) {
  return {
    version: JOB_VERSION,
    game: "pig",
    rulesVersion: 1,
    code,
    plan: { bots, seed: "1" },
    from: 0,
    to: 1,
    ...fields,
  };
}

test("a worker plays its own bots, by its own paths, and the built-in ones", async () => {
  const { specs } = await admit(allowlist, job({ bots: ["own.js:depth=2", "mcts:iterations=5"] }));
  expect(specs).toEqual(["./own.js:depth=2", "mcts:iterations=5"]);
});

test("a base is built in, or the worker was started with the whole spec", async () => {
  const bots = ['rollout:base="mcts:iterations=5"', "planner:base=./own.js"];
  expect((await admit({ games: [pig], bots: [bots[1]] }, job({ bots }))).specs).toEqual(bots);
});

test.each([
  [{ bots: ["exec:touch ran"] }, 'not started with --bot "exec:touch ran"'],
  [{ bots: ["other.js"] }, 'not started with --bot "other.js"'],
  [{ bots: ["own.js:depth=3"] }, 'not started with --bot "own.js:depth=3"'],
  [{ bots: ["policy:file=other.json"] }, 'not started with --bot "policy:file=other.json"'],
  ...["./other.js", "own.js", "exec:touch ran", "policy:file=other.json", "planner:base='other.js:n=1'"].map((base) => [
    { bots: [`rollout:playouts=8,base="${base}"`] },
    "not started with --bot",
  ]),
  [{ bots: ["planner:base=greedy,base=other.js"] }, "not started with --bot"],
  [{ game: "other" }, 'not started with --game for "other"'],
  [{ rulesVersion: 2 }, "its pig has rulesVersion 1, not 2"],
  [{ code: { ...code, game: "edited" } }, "its files of the game differ"],
  [{ version: JOB_VERSION + 1 }, "not of this version"],
])("it declines a job with %j", async (fields, reason) => {
  expect(await admit(allowlist, job(fields))).toContain(reason);
});

test("it plays a bot whose file is the arena's in another place and with other line ends, but not an edited one", async () => {
  const [here, there] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "turnlog-")));
  onTestFinished(() => {
    for (const folder of [here, there]) rmSync(folder, { recursive: true });
  });
  const source = "// Picks the first.\nexport default () => ({ legal }) => legal[0];\n";
  const bots = [join(here, "bot.js")];
  writeFileSync(join(there, "bot.js"), source);
  const sent = job({ bots, code: await fingerprintsOf(pig, [join(there, "bot.js")]) });
  writeFileSync(bots[0], source.replaceAll("\n", "\r\n"));
  expect(await admit({ games: [pig], bots }, sent)).toMatchObject({ specs: bots });
  writeFileSync(bots[0], source.replace("[0]", "[1]"));
  expect(await admit({ games: [pig], bots }, sent)).toContain("bot.js differ from the arena's");
});
