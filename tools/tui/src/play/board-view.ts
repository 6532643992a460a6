import { narrate, type Prompt, type Scene, sceneOf, type Viewer } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import { type PlayController, withPromptMarks } from "@turnlog/presenter";
import { StateTree } from "../debug/state-tree.ts";
import { withLog } from "../scene/panes.ts";
import { SceneView } from "../scene/scene-view.ts";
import type { Block, Pane, Size } from "../text/block.ts";
import { Log } from "../widgets/log.ts";

/** The scene and the log of a match in play, as the person at the keyboard may see them. */
export class BoardView {
  readonly sceneView = new SceneView();
  readonly #tree = new StateTree();
  readonly #logs = new Map<Viewer, Log>();

  constructor(
    private readonly controller: PlayController,
    private readonly shaded: boolean,
  ) {}

  /** To be called after an undo, as the same step numbers will stand for other steps. */
  forget(): void {
    this.#logs.clear();
  }

  /** The game's scene, with a prompt's marks over its own. */
  scene(prompt?: Prompt): Scene | undefined {
    const { table, pacer, hotSeat, controls } = this.controller;
    const { match } = table;
    const events = pacer.shown === 0 ? [] : match.step(pacer.shown).events;
    const scene = sceneOf(match.game, match.stateAt(pacer.shown), hotSeat.viewer, events);
    return scene && withPromptMarks(scene, prompt, controls?.hasSelection ?? false);
  }

  draw(scene: Scene | undefined, ending: string | undefined, size: Size): Block {
    const { pacer, controls, player, gameClock } = this.controller;
    const place = { step: pacer.shown, length: pacer.shown, ending, terse: gameClock?.clock.realTime };
    const log: Pane = (room) => this.#log().draw(place, room);
    if (!scene) return withLog((room) => this.#drawTree(room), log, size);
    return this.sceneView.draw(scene, log, size, {
      shaded: this.shaded,
      cursor: player === undefined ? undefined : controls?.cursor,
    });
  }

  #drawTree(size: Size): Block {
    const { table, pacer, hotSeat } = this.controller;
    const lens = lensOf(table.match.game, hotSeat.viewer);
    const viewAt = (step: number): object => lens.state(table.match.stateAt(Math.max(0, step)));
    return this.#tree.draw({ before: viewAt(pacer.shown - 1), after: viewAt(pacer.shown) }, size, false);
  }

  #log(): Log {
    const { table, hotSeat } = this.controller;
    const { viewer } = hotSeat;
    const { game } = table.match;
    const log =
      this.#logs.get(viewer) ??
      new Log(game, (step) => narrate(game, table.match.stateAt(step - 1), table.match.step(step), viewer));
    this.#logs.set(viewer, log);
    return log;
  }
}
