import { type Game, type Scene, sceneOf, type Tagged, type Viewer } from "turnlog";
import { lensOf } from "#engine";

const NO_SCENE: Scene = { status: [{ text: "The game could not draw this step.", color: "red" }] };

/** Told of an error that is kept off a page. */
export type ErrorListener = (error: unknown) => void;

// The engine shows an author what `scene` or `describe` threw. That text may quote the state, so a seat never gets it.

/** The game, but for a `describe` that answers with the event's JSON where the game's own throws. */
export function withGuardedSentences(game: Game, onError: ErrorListener): Game {
  const describe = (event: Tagged, view: object): string | undefined => {
    try {
      return game.describe?.(event, view);
    } catch (error) {
      onError(error);
      return JSON.stringify(event);
    }
  };
  return game.describe ? Object.create(game, { describe: { value: describe } }) : game;
}

/** As `sceneOf`, but only `"all"` is shown an error. What `view` or `viewEvent` throws is thrown on. */
export function guardedScene(
  game: Game,
  state: object,
  viewer: Viewer,
  events: readonly Tagged[],
  onError: ErrorListener,
): Scene | undefined {
  if (viewer === "all" || !game.scene) return sceneOf(game, state, viewer, events);
  const lens = lensOf(game, viewer);
  const [view, seen] = [lens.state(state), lens.events(events)];
  try {
    return game.scene(view, viewer, seen);
  } catch (error) {
    onError(error);
    return NO_SCENE;
  }
}
