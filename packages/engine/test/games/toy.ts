import { defineGame, z } from "turnlog";

/** A one-seat game that does nothing, for a test to give the members that it is about. */
export function toy(members) {
  return defineGame({
    name: "toy",
    rulesVersion: 1,
    schemas: {
      setup: z.looseObject({}),
      command: z.looseObject({ type: z.string() }),
      event: z.looseObject({ type: z.string() }),
    },
    players: () => 1,
    start: () => ({}),
    active: () => [0],
    legal: () => [{ type: "go" }],
    refuse: () => undefined,
    resolve: ({ emit }) => emit({ type: "went" }),
    reduce() {},
    outcome: () => undefined,
    ...members,
  });
}

export const GO = { type: "go" };
