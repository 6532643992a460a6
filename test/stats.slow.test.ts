import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "./support/turnlog.ts";

const LANTERNS = join(ROOT, "packages/games/src/lanterns");

/** A user's copy of Lanterns, in which an archer has twice the health and three times the damage. */
function withStrongArchers() {
  const edited = (code) =>
    code
      .replaceAll("@turnlog/engine", "turnlog")
      .replaceAll("@turnlog/", "turnlog/")
      .replace(/(archer: { health: )(\d+)(.*damage: )(\d+)/, "$1 2 * $2$3 3 * $4");
  const names = readdirSync(LANTERNS).filter((name) => name.endsWith(".ts"));
  const files = names.map((name) => [name, edited(readFileSync(join(LANTERNS, name), "utf8"))]);
  return { ...Object.fromEntries(files), "strong.ts": 'export { lanterns as default } from "./index.ts";' };
}

const DAMAGE = "damage=event.damage by before.units.filter(u, u.id == event.by.id)[0].kind";

test("an overpowered unit leads the report of a game on a map, whose commands name only cells", async () => {
  const { json } = project(withStrongArchers());
  const stats = "stats strong.ts --bots scripted --games 200 --seed 1".split(" ");
  const [{ commands, measures }] = (await json(...stats, "--measure", DAMAGE)).groups;
  const first = commands.find(({ field }) => field !== undefined);
  expect(first).toMatchObject({ type: "strike", field: "piece.kind", value: "archer" });
  expect(first.effect.interval[0]).toBeGreaterThan(0);
  expect(measures.damage.by[0].group).toBe("archer");
});
