import { z } from "turnlog";
import { grid } from "turnlog/grid";
import { getPiece, newRef, pieces, Ref, rules } from "turnlog/kit";

/** Heroes take turns of two steps to gather all gems, while goblins chase them. `sides` says who plays with whom. */
export function gemHunt({ size = 7, gems = 3, goblins = 2, turns = 12, sides = [[0, 1]], ...members } = {}) {
  const map = grid("square4", size, size);
  const players = sides.flat().length;
  const g = rules({
    state: {
      units: pieces({ kind: z.enum(["hero", "goblin"]), at: map.Cell, life: z.int() }),
      gems: z.array(map.Cell),
      steps: z.int(),
    },
  });
  const moved = g.event("moved", {
    fields: { unit: Ref, to: map.Cell },
    reduce(s, { unit, to }) {
      getPiece(s.units, unit).at = to;
      if (unit.owner < 0) return;
      s.gems = s.gems.filter((gem) => gem !== to);
      s.steps++;
    },
  });
  const bitten = g.event("bitten", {
    fields: { unit: Ref },
    reduce: (s, { unit }) => void getPiece(s.units, unit).life--,
  });
  const around = (s, unit) => [
    unit.at,
    ...map.neighbours(unit.at).filter((cell) => !s.units.some(({ at }) => at === cell)),
  ];
  const heroOf = (s, seat) => s.units.find(({ owner }) => owner === seat);
  const step = g.command("step", {
    fields: { to: map.Cell },
    options: (s, seat) => ({ to: around(s, heroOf(s, seat)) }),
    effect(ctx, { to }) {
      const { state, player } = ctx;
      const hero = heroOf(state, player);
      ctx.emit(moved, { unit: hero, to });
      if (state.gems.length === 0) return ctx.end({ winners: sides.find((side) => side.includes(player)) });
      if (state.steps % 2 === 1) return;
      for (const goblin of state.units.filter(({ owner }) => owner < 0)) {
        const [nearest] = around(state, goblin).sort((a, b) => map.distance(a, hero.at) - map.distance(b, hero.at));
        if (map.distance(goblin.at, hero.at) > 1) ctx.emit(moved, { unit: goblin, to: nearest });
        else if (ctx.random.int(1, 3) > 1) ctx.emit(bitten, { unit: hero });
      }
      if (hero.life <= 0 || state.flow.turn === turns) ctx.end({ winners: [] });
      else ctx.nextTurn();
    },
  });
  return g.game({
    name: "gem-hunt",
    rulesVersion: 1,
    players: () => players,
    teams: () => sides,
    start(_, random) {
      const cells = random.shuffle(map.cells);
      const owners = [...Array(players).keys(), ...Array(goblins).fill(-1)];
      const units = owners.map((owner) => ({
        ...newRef(owner, random),
        kind: owner < 0 ? "goblin" : "hero",
        at: cells.pop(),
        life: 2,
      }));
      return { units, gems: cells.slice(0, gems), steps: 0 };
    },
    parts: { moved, bitten, step },
    scene: ({ units, gems }) => ({
      grid: {
        ...map.size,
        cells: [
          ...gems.map((gem) => ({ ...map.point(gem), text: "*" })),
          ...units.map(({ at, kind }) => ({ ...map.point(at), text: kind[0] })),
        ],
      },
    }),
    ...members,
  });
}
