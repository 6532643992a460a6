import { pathToFileURL } from "node:url";
import { createRandom, startMatch } from "turnlog";
import { PIG, workspace } from "./turnlog.ts";

/** A match of random commands, up to a step or to its end. */
export function played(game, steps, options = {}) {
  const [match, random] = [startMatch(game, { seed: "1", ...options }), createRandom("choices")];
  while (match.stepCount < steps && !match.outcome)
    match.play(match.active[0], random.pick(match.legal(match.active[0])));
  return match;
}

/** A record as `turnlog export` writes it. */
export function exported(record, ...flags) {
  const { json, path, read } = workspace({ "match.jsonl": record, "pig.ts": PIG });
  const { file, bytes } = json("export", "match.jsonl", ...flags);
  return { url: pathToFileURL(path(file)).href, text: read(file), bytes };
}
