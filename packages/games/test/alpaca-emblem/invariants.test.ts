import fc from "fast-check";
import { startMatch } from "turnlog";
import { alpacaEmblem as game } from "turnlog/games";
import { expect, test } from "vitest";
import { ITEM_KINDS, PRESET_NAMES } from "../../src/alpaca-emblem/tables.ts";

const id = fc.nat(15);
const item = fc.nat(3);
const coordinate = fc.integer({ min: -1, max: 7 });
const blind = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });

/** Mostly refused. */
const blindCommand = fc.oneof(
  blind("move", { unit: id, x: coordinate, y: coordinate }),
  blind("equip", { unit: id, item }),
  blind("trade", { unit: id, item, target: id }),
  blind("useItemOn", { unit: id, target: id }),
  blind("placeUnit", { preset: fc.constantFrom(...PRESET_NAMES), armed: fc.boolean(), x: coordinate, y: coordinate }),
  blind("grantItem", { unit: id, kind: fc.constantFrom(...ITEM_KINDS) }),
  blind("endTurn"),
);

const attempt = fc.oneof(
  { weight: 100, arbitrary: fc.record({ type: fc.nat(), choice: fc.nat() }) },
  { weight: 50, arbitrary: fc.record({ command: blindCommand }) },
  { weight: 10, arbitrary: fc.record({ command: blindCommand, seat: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ command: blind("resign"), seat: fc.nat() }) },
);

/** Picks the type first, or moves would crowd out everything else. */
function pickLegal(legal, { type, choice }) {
  const types = [...new Set(legal.map((command) => command.type))];
  const commands = legal.filter((command) => command.type === types[type % types.length]);
  return commands[choice % commands.length];
}

const broken = (invariants, subject) => Object.keys(invariants).filter((name) => !invariants[name](subject));

test("the invariants hold under random legal and illegal commands", () => {
  const seen = new Set();
  const attempts = fc.array(attempt, { maxLength: 250, size: "max" });
  const holds = fc.property(fc.constantFrom(...game.setups), fc.nat(), attempts, (setup, seed, tries) => {
    const match = startMatch(game, { seed: String(seed), setup });
    const folded = structuredClone(match.state);
    for (const next of tries) {
      if (match.outcome) break;
      const { state: before, draws, stepCount } = match;
      const player = next.seat === undefined ? match.active[0] : next.seat % match.players;
      const legal = match.legal(player);
      const command = next.command ?? pickLegal(legal, next);
      const result = match.play(player, command);
      const listed = legal.some((known) => Object.keys(known).every((key) => known[key] === command[key]));
      if (command.type !== "resign") expect(result.ok).toBe(listed);
      if (!result.ok) {
        expect(match.state).toBe(before);
        expect([match.draws, match.stepCount]).toEqual([draws, stepCount]);
        continue;
      }
      const { events } = result.step;
      const transition = { before, player, command, events, after: match.state };
      expect([...broken(game.invariants, match.state), ...broken(game.stepInvariants, transition)]).toEqual([]);
      for (const event of events) {
        seen.add(event.type);
        game.reduce(folded, structuredClone(event));
      }
    }
    expect(folded).toEqual(match.state);
  });
  fc.assert(holds, { seed: 1, numRuns: 120 });
  expect(seen.size).toBe(game.schemas.event.options.length);
});
