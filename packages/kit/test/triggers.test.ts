import { narrate, z } from "turnlog";
import { Ref } from "turnlog/kit";
import { expect, test } from "vitest";
import { corridor, unit } from "./support/corridor.ts";
import { toy } from "./support/toy.ts";

const [a, b, c] = [unit("a", 0, 0), unit("b", 1, 1), unit("c", 1, 2)];
const step = (ctx, { moved }) => ctx.emit(moved, { unit: a, to: 0 });
const kill = (ctx, hurt, unit) => [1, 2].forEach(() => void ctx.emit(hurt, { unit, by: null }));

/** A corridor with triggers, given as [name, event, effect, each], and a list of the runs of their effects. */
function triggering(triggers, { more = () => ({}), ...options } = {}) {
  const ran = [];
  const define = (g, base) => {
    const parts = { ...base, ...more(g, ran) };
    const made = triggers.map(([name, on, effect, each]) =>
      g.trigger(name, {
        on: parts[on],
        each,
        effect(ctx, event, piece) {
          ran.push(name + (piece?.id ?? ""));
          effect?.(ctx, parts, event, piece);
        },
      }),
    );
    return { ...parts, triggers: made };
  };
  return { ran, ...corridor([a, b, c], { define, fog: null, ...options }) };
}

test("triggers run inside emit, depth first and in the order listed, and their events say so", () => {
  const { ran, acting, game, match } = triggering([
    ["trap", "moved", (ctx, { hurt }, { unit }) => ctx.emit(hurt, { unit, by: null })],
    ["after", "moved"],
    ["flinch", "hurt", (ctx, { moved }) => ran.length < 3 && ctx.emit(moved, { unit: b, to: 5 })],
  ]);
  const before = match.state;
  const { events } = acting((ctx, parts) => void [step(ctx, parts), ran.push("returned")]);
  expect(ran).toEqual(["trap", "flinch", "trap", "flinch", "after", "after", "returned"]);
  expect(events.map(({ flow }) => flow?.cause)).toEqual([
    undefined,
    { trigger: "trap", event: 0 },
    { trigger: "flinch", event: 1 },
    { trigger: "trap", event: 2 },
  ]);
  const lineFor = (viewer) => narrate(game, before, match.step(1), viewer).events[1].text;
  expect([lineFor("all"), lineFor(0)]).toEqual(["a is hurt. [trigger: trap]", "a is hurt."]);
});

test("a cause's index counts the sightings before it", () => {
  const trap = (ctx, { hurt }, { to }) => to === 9 && ctx.emit(hurt, { unit: a, by: null });
  const { acting } = triggering([["trap", "moved", trap]], { fog: {} });
  const { events } = acting((ctx, { moved }) => [8, 9].forEach((to) => void ctx.emit(moved, { unit: a, to })));
  expect(events.map(({ type }) => type)).toEqual(["moved", "flow.lost", "flow.lost", "moved", "hurt"]);
  expect(events[4].flow.cause.event).toBe(3);
});

test("each is listed once, and a piece that has since gone is skipped", () => {
  const { ran, acting } = triggering([
    ["shoot", "moved", (ctx, { hurt }, _, { id }) => id === "a" && kill(ctx, hurt, b), (s) => s.units],
  ]);
  acting(step);
  expect(ran).toEqual(["shoota", "shootc"]);
});

test.for([
  ["its piece leaves play", (ctx, { hurt }) => kill(ctx, hurt, a)],
  ["the match ends", (ctx) => ctx.end({ winners: [] })],
])("an event's triggers stop when %s", ([, effect]) => {
  const { ran, acting } = triggering([
    ["first", "moved", effect, (s) => s.units],
    ["second", "moved"],
  ]);
  acting(step);
  expect(ran).toEqual(["firsta"]);
});

test("the event that removes a piece still has its triggers", () => {
  const { ran, acting } = triggering([["cry", "hurt"]]);
  acting((ctx, { hurt }) => kill(ctx, hurt, a));
  expect(ran).toEqual(["cry", "cry"]);
});

test("a trigger's question comes after the running effect, before what that queued, and goes with its piece", () => {
  const more = (g, ran) => ({
    react: g.decision("react", { args: { unit: Ref }, effect: (_, __, { unit }) => void ran.push(`react${unit.id}`) }),
    finish: g.task("finish", { args: { by: Ref.nullable() }, effect: () => void ran.push("finish") }),
  });
  const ask = (ctx, { react }, _, unit) => ctx.ask(react, unit.owner, { unit });
  const { ran, acting, match } = triggering([["watch", "moved", ask, (s) => s.units]], { more });
  acting((ctx, parts) => {
    step(ctx, parts);
    kill(ctx, parts.hurt, b);
    ctx.later(parts.finish, { by: b });
  });
  expect(match.state.flow.pending.at(-1).args).toEqual({ unit: { id: "a", owner: 0 } });
  for (const seat of [0, 1]) match.play(seat, { type: "react" });
  expect(ran).toEqual(["watcha", "watchb", "watchc", "reacta", "reactc", "finish"]);
});

test("without fog or triggers, an event may have a field named flow", () => {
  const game = toy((g) => ({
    poured: g.event("poured", { fields: { flow: z.int() } }),
    go: g.command("go", { effect() {} }),
  }));
  expect(game.describe({ type: "poured", flow: 3 }, {})).toBe("Poured 3.");
});

const defining = (define) => corridor([], { define });

test.each([
  ["more than 200 deep: … echo → echo", () => triggering([["echo", "moved", step]]).acting(step)],
  ["must return a list of pieces", () => triggering([["cells", "moved", step, () => [1]]]).acting(step)],
  ["needs on: what g.event(…) returned", () => defining((g) => g.trigger("t", { on: "moved", effect() {} }))],
  ['unknown member "when"', () => defining((g, { moved }) => g.trigger("t", { on: moved, when: () => true }))],
  [
    'List the trigger "t" once in g.game({ triggers })',
    () => defining((g, { moved }) => ({ t: g.trigger("t", { on: moved, effect() {} }) })),
  ],
])("a mistake is refused with: %s", (message, make) => {
  expect(make).toThrow(message);
});
