import { appendFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startMatch } from "turnlog";
import { goofspiel } from "turnlog/games";
import { followRecord, formatRecord, recordMatch } from "turnlog/record";
import { expect, onTestFinished, test } from "vitest";
import { endlessPig, pig, playOn, scratchFile } from "./support/records.ts";

/** Long enough for the follower to look at the file, so that it does see it half written. */
const A_LOOK = 120;

function follow(file, game) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const updates = followRecord(file, { game, signal: stop.signal });
  return { stop, updates, next: async () => (await updates.next()).value };
}

test("follows steps, an undo with a new step after it, and the packing of the closed file", async () => {
  const match = endlessPig(3);
  const recorder = recordMatch(match, scratchFile("match.jsonl.gz"));
  const { next } = follow(recorder.file, async (name) => (name === "pig" ? pig : undefined));
  expect(await next()).toMatchObject({ isFresh: true, record: { length: 3 } });

  playOn(match, 70);
  const grown = await next();
  expect([grown.isFresh, grown.timeline.stateAt(73)]).toEqual([false, match.state]);

  match.undo();
  match.undo();
  for (let rolls = 0; rolls < 3; rolls++) match.play(match.active[0], { type: "roll" });
  const redone = await next();
  expect([redone.isFresh, redone.timeline.stateAt(74)]).toEqual([true, match.state]);

  recorder.close();
  expect((await next()).record.ending).toEqual({ end: "stopped" });
});

test("waits through a half-written header, character and step", async () => {
  const [file, bytes] = [scratchFile(), Buffer.from(formatRecord(endlessPig(2)))];
  const cuts = [5, bytes.indexOf("🦙") + 2, bytes.indexOf('"step":1'), bytes.indexOf('"step":2'), bytes.length];
  const writeUpTo = (cut) => appendFileSync(file, bytes.subarray(cuts[cut - 1] ?? 0, cuts[cut]));
  const { next } = follow(file);
  writeUpTo(0);
  const first = next();
  for (const cut of [1, 2]) await sleep(A_LOOK).then(() => writeUpTo(cut));
  expect(await first).toMatchObject({
    timeline: undefined,
    record: { length: 0, header: { names: ["Ana", "Bø 🦙"] } },
  });
  writeUpTo(3);
  expect((await next()).record.length).toBe(1);
  writeUpTo(4);
  expect((await next()).record).toMatchObject({ length: 2, ending: { end: "stopped" } });
});

test("starts over when the file is rewritten in place, and reports damage by its line", async () => {
  const file = scratchFile();
  writeFileSync(file, formatRecord(endlessPig(2)));
  const { next } = follow(file, pig);
  await next();
  writeFileSync(file, formatRecord(endlessPig(9)));
  expect(await next()).toMatchObject({ isFresh: true, record: { length: 9 } });
  appendFileSync(file, "oops\n");
  await expect(next()).rejects.toThrow("line 12");
});

test("ends at its signal, and refuses a file that is not there", async () => {
  const file = scratchFile();
  await expect(follow(file).next()).rejects.toThrow("no such file");
  writeFileSync(file, "");
  const { stop, updates } = follow(file);
  const waiting = updates.next();
  stop.abort();
  expect((await waiting).done).toBe(true);
});

test("tells at once of a seat that leaves while the match goes on", async () => {
  const match = startMatch(goofspiel, { seed: "1", setup: { players: 3 } });
  const { next } = follow(recordMatch(match, scratchFile()).file, goofspiel);
  await next();
  match.leave({ player: 1, cause: "timeout" });
  expect((await next()).record.departures).toMatchObject([{ player: 1, standIn: true }]);
});
