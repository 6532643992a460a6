import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { envelopeOf, isIncluded } from "@turnlog/bots/internal";
import { scratchFile } from "@turnlog/fixtures/scratch";
import fc from "fast-check";
import { InputError, startMatch } from "turnlog";
import { InformationState, playMatch, policyBot, randomBot } from "turnlog/bots";
import { kuhnPoker, ticTacToe } from "turnlog/games";
import { expect, test } from "vitest";
import { assertKnown, loadBot } from "../src/bots/load.ts";
import { writePolicy } from "../src/bots/policy-file.ts";

const [PASS, BET] = [{ type: "pass" }, { type: "bet" }];

/** A policy that opens with a bet, for the deal of seed 1. */
function opensWithBet() {
  const match = startMatch(kuhnPoker, { seed: "1" });
  const view = match.view(0);
  const { key } = InformationState.start(0).afterSeeing({ events: [], view, legal: match.legal(0) });
  const choices = [
    { command: PASS, probability: 0 },
    { command: BET, probability: 1 },
  ];
  return { ...envelopeOf(kuhnPoker), kind: "table", setup: {}, states: [{ key, player: 0, view, choices }] };
}

test("a policy that was written is played by policy:file", async () => {
  const file = scratchFile();
  writePolicy(file, opensWithBet(), {});
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(opensWithBet());
  const match = startMatch(kuhnPoker, { seed: "1" });
  await playMatch(match, [await loadBot(kuhnPoker, `policy:file=${file}`, 2, {}), randomBot]);
  expect(match.step(1).command).toEqual(BET);
});

test("a position that the policy lacks is an error, not a guess or a forfeit", async () => {
  const playing = playMatch(startMatch(kuhnPoker, { seed: "1" }), [
    randomBot,
    policyBot(kuhnPoker, opensWithBet(), "a.json"),
  ]);
  await expect(playing).rejects.toThrow("Cannot play a.json: it does not know this position");
});

test("a label, a job or a client cannot name a file: policy is not an included bot", () => {
  expect(isIncluded(kuhnPoker, "policy:file=policy.json")).toBe(false);
});

test("an arena checks the spec without the file, which may be on a worker", async () => {
  await assertKnown(kuhnPoker, "policy:file=elsewhere.json", 2);
  await expect(assertKnown(kuhnPoker, "policy:fiel=a.json", 2)).rejects.toThrow('Did you mean "file"?');
  await expect(assertKnown(kuhnPoker, "policy", 2)).rejects.toThrow("policy:file=policy.json");
});

const [entry] = opensWithBet().states;

test.each([
  [{ turnlogPolicy: undefined }, 'no "turnlogPolicy" field'],
  [{ turnlogPolicy: "1" }, "turnlogPolicy: expected 1 without quotes"],
  [{ turnlogPolicy: 2 }, "Update turnlog"],
  [{ game: ticTacToe.name }, 'it is for "tic-tac-toe", not for kuhn-poker'],
  [{ rulesVersion: 7 }, "rulesVersion 7 of kuhn-poker, which now has 1"],
  [{ kind: "tabel" }, 'kind: "tabel" is not known. Did you mean "table"?'],
  [{ states: [entry, entry] }, "states: a key stands twice"],
  [{ states: [{ ...entry, choices: [] }] }, "states[0].choices: the probabilities do not add up to 1"],
])("a policy with %j is refused", (fields, message) => {
  expect(() => policyBot(kuhnPoker, { ...opensWithBet(), ...fields })).toThrow(message);
});

test("a file past a limit is refused", async () => {
  const file = scratchFile();
  const load = () => loadBot(kuhnPoker, `policy:file=${file}`, 2, {});
  writeFileSync(file, `{"turnlogPolicy":1,"setup":${"[".repeat(200)}${"]".repeat(200)}}`);
  await expect(load()).rejects.toThrow("100 levels");
  truncateSync(file, 128 * 2 ** 20 + 1);
  await expect(load()).rejects.toThrow("larger than the limit of 128 MiB");
});

test("a damaged file plays or is refused, and never crashes or forfeits", async () => {
  const file = scratchFile();
  const text = JSON.stringify(opensWithBet());
  const insert = fc.oneof(fc.string(), fc.json({ maxDepth: 2 }), fc.constantFrom("1e999", "-1", "[".repeat(500)));
  const property = fc.asyncProperty(fc.nat(text.length), fc.nat(12), insert, async (at, cut, inserted) => {
    writeFileSync(file, text.slice(0, at) + inserted + text.slice(at + cut));
    try {
      const bot = await loadBot(kuhnPoker, `policy:file=${file}`, 2, {});
      expect((await playMatch(startMatch(kuhnPoker, { seed: "1" }), [bot, randomBot])).end).toBe("finished");
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
