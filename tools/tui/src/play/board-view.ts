import type { Prompt, Scene, Viewer } from "turnlog";
import { lensOf, narrate, sceneOf } from "#engine";
import { StateTree } from "../debug/state-tree.ts";
import { withLog } from "../scene/panes.ts";
import { Stage } from "../scene/stage.ts";
import type { Block, Pane, Size } from "../text/block.ts";
import { Log } from "../widgets/log.ts";
import type { Turns } from "./turns.ts";

/** The scene and the log of a match in play, as the person at the keyboard may see them. */
export class BoardView {
  readonly stage = new Stage();
  readonly #tree = new StateTree();
  readonly #logs = new Map<Viewer, Log>();

  constructor(
    private readonly turns: Turns,
    private readonly shaded: boolean,
  ) {}

  /** To be called after an undo, as the same step numbers will stand for other steps. */
  forget(): void {
    this.#logs.clear();
  }

  /** The game's scene, with a prompt's marks over its own. */
  scene(prompt?: Prompt): Scene | undefined {
    const { session, pacer, keyboard, pad } = this.turns;
    const { past, match } = session;
    const events = pacer.shown === 0 ? [] : past.step(pacer.shown).events;
    const scene = sceneOf(match.game, past.stateAt(pacer.shown), keyboard.viewer, events);
    if (!scene?.grid || !prompt?.marks) return scene;
    // While something is selected, the last step's marks would be taken for its own.
    const earlier = (scene.grid.marks ?? []).filter(({ kind }) => kind === "danger" || !pad?.hasSelection);
    return { ...scene, grid: { ...scene.grid, marks: [...earlier, ...prompt.marks] } };
  }

  draw(scene: Scene | undefined, ending: string | undefined, size: Size): Block {
    const { pacer, pad, player, metronome } = this.turns;
    const place = { step: pacer.shown, length: pacer.shown, ending, terse: metronome?.clock.realTime };
    const log: Pane = (room) => this.#log().draw(place, room);
    if (!scene) return withLog((room) => this.#drawTree(room), log, size);
    return this.stage.draw(scene, log, size, {
      shaded: this.shaded,
      cursor: player === undefined ? undefined : pad?.cursor,
    });
  }

  #drawTree(size: Size): Block {
    const { session, pacer, keyboard } = this.turns;
    const lens = lensOf(session.match.game, keyboard.viewer);
    const viewAt = (step: number): object => lens.state(session.past.stateAt(Math.max(0, step)));
    return this.#tree.draw({ before: viewAt(pacer.shown - 1), after: viewAt(pacer.shown) }, size, false);
  }

  #log(): Log {
    const { session, keyboard } = this.turns;
    const { viewer } = keyboard;
    const { game } = session.match;
    const log =
      this.#logs.get(viewer) ??
      new Log(game, (step) => narrate(game, session.past.stateAt(step - 1), session.past.step(step), viewer));
    this.#logs.set(viewer, log);
    return log;
  }
}
