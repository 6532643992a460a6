import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { alpacaEmblem } from "turnlog/games";
import { findSteps, openTimeline, recordMatch, why } from "turnlog/record";
import { endlessMarch, scratchFile } from "../long-matches.ts";
import { costs, type Measurement, once, race, rounded } from "../measure.ts";

const EVENTS = 1_000_000;
const FLOOR = "reading and JSON-parsing it";

export const FIND = 'events.exists(e, e.type == "unitDied") || state.units[3].x > 6';
export const WHY_NUMBER = "units[3].x";

export async function measure(): Promise<Measurement[]> {
  const file = scratchFile("long.jsonl");
  recordMatch(
    endlessMarch((_, events) => events >= EVENTS),
    file,
  ).close();
  const rates = await race(
    {
      parse: once(() => {
        for (const line of readFileSync(file, "utf8").trimEnd().split("\n")) JSON.parse(line);
      }),
      open: once(() => openTimeline(alpacaEmblem, file)),
      find: once(() => findSteps(openTimeline(alpacaEmblem, file), FIND)),
      why: once(() => why(openTimeline(alpacaEmblem, file), WHY_NUMBER)),
    },
    { rounds: 1, turnMs: 0 },
  );
  const peak = Number(
    execFileSync(process.execPath, [fileURLToPath(new URL("../peak-memory.js", import.meta.url)), file]),
  );
  return [
    costs("Open a record of a million events (Alpaca Emblem)", rates.open, FLOOR, rates.parse),
    {
      work: "the same: the process's peak memory",
      ours: `${rounded(peak / 1e6)} MB`,
      beside: `the file, ${rounded(statSync(file).size / 1e6)} MB`,
    },
    costs("Open it and `find`", rates.find, FLOOR, rates.parse),
    costs("Open it and ask `why` of one number", rates.why, FLOOR, rates.parse),
  ];
}
