// Ways to wrap a working game so that it has one bug.

/** A game with a bug, the law that it breaks and, where that can be worked out, the fewest steps that show it. */
export const bug = (name, law, game, shortest = undefined) => ({ name, law, game, shortest });

/** `viewEvent` leaves the events of a type whole, wherever `when` holds. */
export function showing(game, type, when = () => true) {
  return {
    ...game,
    viewEvent: (event, viewer) => (event.type === type && when(viewer, event) ? event : game.viewEvent(event, viewer)),
  };
}

/** Each event of a type is replaced by what `change` returns: another, a list, or `undefined` to leave it alone. */
export function emitting(game, type, change) {
  return {
    ...game,
    resolve(turn, command) {
      const emit = (event) => {
        const changed = event.type === type ? change(event, turn.state, command) : undefined;
        for (const each of [changed ?? event].flat()) turn.emit(each);
      };
      game.resolve({ ...turn, emit }, command);
    },
  };
}

/** `extra` runs after `reduce` on each event of a type. */
export function reducing(game, type, extra) {
  return {
    ...game,
    reduce(state, event) {
      game.reduce(state, event);
      if (event.type === type) extra(state, event);
    },
  };
}

/** `extra` runs after `resolve`. */
export function resolving(game, extra) {
  return {
    ...game,
    resolve(turn, command) {
      game.resolve(turn, command);
      extra(turn, command);
    },
  };
}

/** `refuse` lets through what it should refuse with a code, wherever `when` holds. */
export function forgetting(game, code, when = () => true) {
  return {
    ...game,
    refuse(state, command, player) {
      const refusal = game.refuse(state, command, player);
      return refusal?.code === code && when(state, command, player) ? undefined : refusal;
    },
  };
}

/** `legal` leaves out the commands for which `isOmitted` holds. */
export function omitting(game, isOmitted) {
  return {
    ...game,
    legal: (state, player) => game.legal(state, player).filter((command) => !isOmitted(state, command)),
  };
}
