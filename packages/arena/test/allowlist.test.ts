import pig from "@turnlog/fixtures/pig";
import { expect, test } from "vitest";
import { admit } from "../src/redis/allowlist.ts";
import { JOB_VERSION } from "../src/redis/job.ts";

const allowlist = { games: [pig], bots: ["./own.js:depth=2"] };

function job({ bots = ["random"], ...fields }) {
  return { version: JOB_VERSION, game: "pig", rulesVersion: 1, plan: { bots, seed: "1" }, from: 0, to: 1, ...fields };
}

test("a worker plays its own bots, by its own paths, and the built-in ones", () => {
  const { specs } = admit(allowlist, job({ bots: ["own.js:depth=2", "mcts:iterations=5"] }));
  expect(specs).toEqual(["./own.js:depth=2", "mcts:iterations=5"]);
});

test("a base is built in, or the worker was started with the whole spec", () => {
  const bots = ['rollout:base="mcts:iterations=5"', "planner:base=./own.js"];
  expect(admit({ games: [pig], bots: [bots[1]] }, job({ bots })).specs).toEqual(bots);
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
  [{ version: JOB_VERSION + 1 }, "not of this version"],
])("it declines a job with %j", (fields, reason) => {
  expect(admit(allowlist, job(fields))).toContain(reason);
});
