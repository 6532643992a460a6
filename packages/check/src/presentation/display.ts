import type { Tagged, Viewer } from "@turnlog/engine";
import { foldInPlace, lensOf, parseCommand } from "@turnlog/engine/internal";
import { type InspectionContext, seatsAmong } from "../inspect/context.ts";
import { present } from "./member.ts";
import { SceneShape, SentenceShape } from "./shapes.ts";

/** How many of a seat's legal commands are put into words, as its menu would. */
const MENU_ITEMS = 8;

/** The last step can be told to each viewer, and the seats that are to act can be given a menu. */
export function assertWords(context: InspectionContext): void {
  const { trial, game, viewers, past, random } = context;
  const sayCommand = (viewer: Viewer, command: Tagged, view: object): unknown =>
    present(context, { member: "describeCommand", viewer, input: command }, SentenceShape, () =>
      game.describeCommand?.(command, view),
    );
  for (const seat of seatsAmong(viewers).filter((seat) => game.describeCommand && trial.active.includes(seat))) {
    const [legal, view] = [trial.legal(seat), lensOf(game, seat).state(trial.state)];
    const some = legal.length > MENU_ITEMS ? Array.from({ length: MENU_ITEMS }, () => random.pick(legal)) : legal;
    for (const command of some) sayCommand(seat, parseCommand(game, command), view);
  }
  const step = trial.steps.at(-1);
  if (!step) return;
  const state = past.at(step.step - 1);
  const lenses = viewers.map((viewer) => ({ viewer, lens: lensOf(game, viewer) }));
  for (const { viewer, lens } of game.describeCommand ? lenses : []) {
    if (lens.seesCommandOf(step.player)) sayCommand(viewer, step.command, lens.state(state));
  }
  for (const event of step.events) {
    present(context, { member: "endsTurn", viewer: "all", input: event }, undefined, () => game.endsTurn?.(event));
    for (const { viewer, lens } of game.describe ? lenses : []) {
      const seen = lens.event(event);
      if (!seen) continue;
      const view = lens.state(state);
      present(context, { member: "describe", viewer, input: seen }, SentenceShape, () => game.describe?.(seen, view));
    }
    foldInPlace(game, state, [event]);
  }
}

/** Each viewer's scene can be drawn. One viewer's is also drawn within the last step, as the viewer does between events. */
export function assertScenes(context: InspectionContext): void {
  const { trial, game, viewers, past, random } = context;
  const draw = (viewer: Viewer, state: object, events: readonly Tagged[]): void => {
    const lens = lensOf(game, viewer);
    const [view, seen] = [lens.state(state), lens.events(events)];
    const before = (): object => lens.state(past.at(Math.max(0, trial.steps.length - 1)));
    present(context, { member: "scene", viewer }, SceneShape, () => game.scene?.(view, viewer, seen, before));
  };
  const events = trial.steps.at(-1)?.events ?? [];
  for (const viewer of viewers) draw(viewer, trial.state, events);
  if (events.length < 2 || viewers.length === 0) return;
  const [state, soFar] = [past.at(trial.steps.length - 1), events.slice(0, random.int(1, events.length - 1))];
  foldInPlace(game, state, soFar);
  draw(random.pick(viewers), state, soFar);
}
