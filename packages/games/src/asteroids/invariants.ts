import type { DeepReadonly, Invariant, Transition } from "@turnlog/engine";
import { isDestroyed } from "./plane.ts";
import { pointsFor } from "./sky.ts";
import type { Command, Event, ReadonlyState, State } from "./state.ts";
import {
  ARMOUR_NAMES,
  CARTRIDGE_NAMES,
  distance,
  FALLERS,
  HIT_POINTS,
  isOnBoard,
  MAX_LIFE,
  sameCell,
} from "./tables.ts";

type Step = Transition<State, Command, Event>;

export const invariants: Record<string, Invariant<ReadonlyState>> = {
  "everything is on the board": ({ plane, bullets, fallers }) => [plane, ...bullets, ...fallers].every(isOnBoard),
  "life is from 0 to 5, and 0 only for the worn armour": ({ armour: worn, armours }) =>
    ARMOUR_NAMES.every(
      (armour) => armours[armour].life >= (armour === worn ? 0 : 1) && armours[armour].life <= MAX_LIFE,
    ),
  "no cartridge holds fewer than no rounds": ({ rounds }) =>
    CARTRIDGE_NAMES.every((cartridge) => rounds[cartridge] >= 0),
  "fallers have life left, and no more than at launch": ({ fallers }) =>
    fallers.every(({ kind, life }) => life > 0 && life <= FALLERS[kind].life),
  "bullets and fallers are listed oldest first": ({ bullets, fallers }) =>
    [bullets, fallers].every((pieces) => pieces.every(({ id }, index) => index === 0 || pieces[index - 1].id < id)),
  // The last tick of a destroyed plane is cut short, so the next two hold only while it flies.
  "no contact is left unresolved": (state) =>
    isDestroyed(state) ||
    state.fallers.every((faller) => ![state.plane, ...state.bullets].some((other) => sameCell(other, faller))),
  "no burst shot, bomb or laser is overdue": (state) =>
    isDestroyed(state) ||
    [...state.burstShots, state.bombAt, state.warning?.strikesAt].every((due) => (due ?? Infinity) > state.tick),
  "a plane has survived exactly when it is whole at the tick limit": (state) =>
    state.survived === (state.tick === state.tickLimit && !isDestroyed(state)),
};

export const stepInvariants: Record<string, Invariant<Step>> = {
  "a command takes one tick": ({ before, after }) => after.tick === before.tick + 1,
  "nothing moves more than one cell, bullets only up and fallers only down": ({ before, after }) =>
    distance(before.plane, after.plane) <= 1 &&
    survivors(before.bullets, after.bullets).every(([was, is]) => is.x === was.x && [0, 1].includes(was.y - is.y)) &&
    survivors(before.fallers, after.fallers).every(([was, is]) => is.x === was.x && [0, 1].includes(is.y - was.y)),
  "no bullet passes through a faller": ({ before, after }) =>
    survivors(before.bullets, after.bullets).every(([bulletWas, bullet]) =>
      survivors(before.fallers, after.fallers).every(
        ([fallerWas, faller]) => bullet.x !== faller.x || bulletWas.y < fallerWas.y || bullet.y >= faller.y,
      ),
    ),
  "the score grows only by hits and destroyed asteroids": ({ before, events, after }) => {
    const fallers = [...before.fallers, ...eventsOf(events, "fallerLaunched")];
    const destroyed = fallers.filter(({ id }) => eventsOf(events, "fallerDestroyed").some((event) => event.id === id));
    const hitPoints = eventsOf(events, "bulletHit").length * HIT_POINTS;
    return after.score === destroyed.reduce((score, faller) => score + pointsFor(faller), before.score + hitPoints);
  },
  "rounds change only by shots and gains": ({ before, events, after }) =>
    CARTRIDGE_NAMES.every((name) => {
      const shots = eventsOf(events, "bulletFired").filter(({ cartridge }) => cartridge === name);
      const gains = eventsOf(events, "ammoGained").filter(({ cartridge }) => cartridge === name);
      return (
        after.rounds[name] === gains.reduce((rounds, { amount }) => rounds + amount, before.rounds[name] - shots.length)
      );
    }),
  "an armour that is not worn does not change": ({ before, events, after }) => {
    const worn = [before.armour, ...eventsOf(events, "armourChanged").map(({ armour }) => armour)];
    return ARMOUR_NAMES.filter((armour) => !worn.includes(armour)).every((armour) => {
      const [was, is] = [before.armours[armour], after.armours[armour]];
      return is.life === was.life && is.readyAt === was.readyAt;
    });
  },
  "a shielded plane loses no life": ({ before, after }) =>
    after.tick > after.shieldUntil ||
    ARMOUR_NAMES.every((armour) => after.armours[armour].life >= before.armours[armour].life),
};

/** Each piece that is on the board both before and after a tick, as it was and as it is. */
function survivors<Piece extends { readonly id: number }>(
  before: readonly Piece[],
  after: readonly Piece[],
): Piece[][] {
  return before.flatMap((was) => after.filter(({ id }) => id === was.id).map((is) => [was, is]));
}

function eventsOf<Type extends Event["type"]>(events: Step["events"], type: Type) {
  return events.filter((event): event is Extract<DeepReadonly<Event>, { type: Type }> => event.type === type);
}
