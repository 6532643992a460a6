import { startMatch, z } from "turnlog";
import { getPiece, lastSeen, pieces, Ref, rules, secret } from "turnlog/kit";

const ammo = secret(z.int().min(0).max(3));

/** A unit in a corridor. Its id is also how tests call it. */
export const unit = (id, owner, at) => ({ id, owner, at, health: 2, ammo: 1 });

/**
 * A game of units in a corridor, who see one step. The command `act` runs the function that `acting` was last given.
 * `define` adds parts and triggers.
 */
export function corridor(units, { define = () => ({}), fog = {}, remembers = false, ...members } = {}) {
  const list = pieces({ at: z.int(), health: z.int(), ammo: ammo.hidden("owner") });
  const g = rules({ state: { units: list, alarms: z.int(), ...(remembers && { ghosts: lastSeen(list) }) } });
  const parts = {
    stocks: g.pool(ammo, { guess: (_view, _place, random) => random.int(0, 3) }),
    moved: g.event("moved", {
      fields: { unit: Ref, to: z.int() },
      reduce: (s, e) => void Object.assign(getPiece(s.units, e.unit), { at: e.to }),
      text: (e) => `${e.unit.id} moves.`,
    }),
    hurt: g.event("hurt", {
      fields: { unit: Ref, by: Ref.nullable() },
      reduce(s, e) {
        getPiece(s.units, e.unit).health--;
        s.units = s.units.filter(({ health }) => health > 0);
      },
      text: (e) => `${e.unit.id} is hurt.`,
    }),
    loaded: g.event("loaded", {
      fields: { unit: Ref, ammo: ammo.hidden("unit") },
      reduce: (s, e) => void Object.assign(getPiece(s.units, e.unit), { ammo: e.ammo }),
    }),
    alarmed: g.event("alarmed", {
      fields: { ammo: ammo.hidden("unit"), unit: Ref.nullable() },
      reduce: (s) => void s.alarms++,
    }),
    dark:
      fog &&
      g.fog("units", {
        visibleTo: (s, { at }, viewer) => s.units.some((own) => own.owner === viewer && Math.abs(own.at - at) <= 1),
        guess: (_, seat, random) => [{ owner: 1 - seat, at: random.int(0, 20), health: 2, ammo: null }],
        text: ({ id }, isSighted) => `${id} is ${isSighted ? "sighted" : "lost"}.`,
        ...fog,
      }),
  };
  const { triggers, ...more } = define(g, parts);
  let script = () => {};
  const all = { ...parts, ...more };
  const act = g.command("act", { anytime: true, effect: (ctx) => script(ctx, all) });
  const pass = g.command("pass", { effect: (ctx) => ctx.nextTurn() });
  const start = () => ({ units, alarms: 0, ...(remembers && { ghosts: [[], []] }) });
  const game = g.game({
    name: "corridor",
    rulesVersion: 1,
    players: 2,
    start,
    parts: { ...all, act, pass },
    triggers,
    ...members,
  });
  const match = startMatch(game, { seed: "1" });
  /** Plays an effect as a step. Gives its events, and a function for those that a viewer is shown. */
  function acting(effect, player = 0) {
    script = effect;
    const { events } = match.play(player, { type: "act" }).step;
    const shown = (viewer) => events.flatMap((event) => game.viewEvent(event, viewer) ?? []);
    const told = (viewer) => shown(viewer).map(({ type, piece }) => (piece ? `${type} ${piece.id}` : type));
    return { events, shown, told };
  }
  return { game, match, acting };
}
