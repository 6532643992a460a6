import fc from "fast-check";
import { expect, test } from "vitest";
import { connect, emptyFolder, listener, roll } from "./client.ts";

const bid = (card) => ({ type: "bid", card });

function goofspiel(options) {
  const client = connect(options);
  return { ...client, ...client.bearer()("create", { game: "goofspiel", seed: "the-seed" }) };
}

test("a subscriber gets its seat's view at once and after every change, and nothing that it may not see", () => {
  const table = goofspiel();
  const { match, tokens, bearer } = table;
  const [first, second] = tokens.seats.map((token) => listener(table, token));
  for (const seat of [first, second]) seat.call("subscribe", { match, sentences: true });
  first.call("play", { match, command: bid(7) });
  const view = bearer(tokens.seats[1])("view", { match });
  const { events } = bearer(tokens.seats[1])("events", { match });
  expect(second.heard).toMatchObject([
    { method: "update", match, player: 1, step: 0, connected: [0, 1], events: [] },
    { method: "update", ...view, from: 0, events, eventCounts: [events.length] },
  ]);
  expect(first.heard.at(-1).sentences).toMatchObject([{ step: 1, command: "Bid 7" }]);
  expect(JSON.stringify(second.heard.at(-1).sentences)).not.toContain("7");
  for (const secret of ["the-seed", tokens.host, ...tokens.seats])
    expect(JSON.stringify(second.heard)).not.toContain(secret);
});

test("the others are told who comes and goes, and that the match is closed", () => {
  const table = goofspiel();
  const { match, tokens } = table;
  const [first, second, third] = [0, 1, 1].map((seat) => listener(table, tokens.seats[seat]));
  for (const seat of [first, second, third]) seat.call("subscribe", { match });
  second.hangUp();
  third.call("unsubscribe", { match });
  table.call("close", { match });
  expect(first.heard.map(({ connected, error }) => connected ?? error.code)).toEqual([[0], [0, 1], [0], -32001]);
  expect(third.heard).toHaveLength(1);
});

test("spectators can only look, as the public, and there may be many", () => {
  const table = goofspiel();
  const { match, tokens } = table;
  const crowd = Array.from({ length: 200 }, () => listener(table, tokens.spectator));
  for (const { call } of crowd) {
    call("subscribe", { match });
    call("wait", { match }).catch(() => {});
  }
  table.call("play", { match, player: 0, command: bid(1) });
  const seen = table.call("view", { match, player: "public" });
  for (const { heard } of crowd) expect(heard.at(-1)).toMatchObject({ ...seen, connected: [] });
  const { call } = crowd[0];
  const attempts = [
    ...[0, "all"].flatMap((player) => ["view", "events", "subscribe"].map((method) => call(method, { match, player }))),
    ...[{}, { player: 1 }].map((named) => call("play", { match, command: bid(1), ...named })),
    ...["undo", "fork", "record", "close"].map((method) => call(method, { match })),
  ];
  expect(new Set(attempts.map(({ error }) => error?.code))).toEqual(new Set([-32002]));
});

test("one seat's subscriptions are limited, and a caller without a connection is told to wait instead", () => {
  const table = goofspiel();
  const { match, tokens } = table;
  const replies = Array.from({ length: 33 }, () => listener(table, tokens.seats[0]).call("subscribe", { match }));
  expect(replies.map(({ error }) => error?.code)).toEqual([...Array(32).fill(undefined), -32003]);
  expect(table.call("subscribe", { match, player: 0 }).error.message).toContain("use wait");
});

test("a view that throws ends the subscription, without its secret", () => {
  const client = connect();
  const { match, tokens } = client.bearer()("create", { game: "brittle" });
  const watchers = [tokens.seats[1], tokens.spectator].map((token) => listener(client, token));
  for (const { call } of watchers) call("subscribe", { match });
  expect(client.call("play", { match, player: 0, command: { type: "blind" } }).ok).toBe(true);
  const error = { code: -32004, message: expect.not.stringContaining("swordfish") };
  for (const { heard } of watchers) expect(heard.at(-1)).toMatchObject({ method: "ended", error });
});

test("from any revision, through undos and restarts, `from` is exactly the last step that still stands", () => {
  const actions = fc.array(fc.constantFrom("roll", "roll", "undo", "undo", "restart"), { minLength: 25 });
  const property = fc.property(actions, (script) => {
    const dir = emptyFolder();
    let client = connect({ dir });
    const { match } = client.call("create", { game: "pig" });
    // For each revision, the revisions that made its steps.
    const stepsAt = [[]];
    for (const action of script) {
      const steps = stepsAt.at(-1);
      if (action === "restart") {
        client.server.close();
        client = connect({ dir });
      } else if (action === "roll") stepsAt.push([...steps, roll(client.call, match).revision]);
      else if (client.call("undo", { match }).ok) stepsAt.push(steps.slice(0, -1));
    }
    for (const [sinceRevision, steps] of stepsAt.entries()) {
      const from = steps.filter((made) => stepsAt.at(-1).includes(made)).length;
      const { events } = client.call("events", { match, player: 0, since: from });
      const { call, heard, hangUp } = listener(client);
      call("subscribe", { match, player: 0, sinceRevision });
      hangUp();
      expect([call("events", { match, player: 0, sinceRevision }), ...heard]).toMatchObject(
        Array(2).fill({ from, events }),
      );
    }
    expect(client.call("events", { match, player: 0, sinceRevision: stepsAt.length }).error.code).toBe(-32602);
  });
  fc.assert(property, { seed: 18, numRuns: 8 });
});
