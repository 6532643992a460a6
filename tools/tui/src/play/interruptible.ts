import type { Seat } from "turnlog/bots";

/**
 * A bot whose search ends once its answer is no longer wanted, as after an undo or on quitting: `simulate` then throws.
 * A bot in another process or thread is stopped by other means.
 */
export function interruptible(seat: Seat, signalOfTurn: () => AbortSignal | undefined): Seat {
  if (typeof seat !== "function") return seat;
  return (start) => {
    const choose = seat(start);
    // The loop explains what a bot must return.
    if (typeof choose !== "function") return choose;
    return (turn) => {
      const signal = signalOfTurn();
      return choose({
        ...turn,
        simulate() {
          signal?.throwIfAborted();
          return turn.simulate();
        },
      });
    };
  };
}
