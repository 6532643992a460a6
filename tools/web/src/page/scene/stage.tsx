import type { Scene } from "@turnlog/engine";
import { type BeforeAndAfter, outlineScene } from "@turnlog/presenter";
import type { ReactNode } from "react";
import type { SeatLabel, ShownResult } from "../../page-data.ts";
import { Board } from "./board.tsx";
import { browserParts } from "./browser-parts.ts";
import { Hands } from "./hands.tsx";
import type { Interaction } from "./interaction.ts";
import { LineParts } from "./line.tsx";
import { Panels, panelsOf } from "./panels.tsx";
import { SceneGuard } from "./scene-guard.tsx";
import { TooltipLayer } from "./tooltip.tsx";

interface Props {
  readonly scene: Scene | undefined;
  readonly seats: readonly SeatLabel[];
  /** Shown as a banner. */
  readonly result: ShownResult | undefined;
  /** Whether the panels stand beside the board. On a small screen they have a tab. */
  readonly hasPanels: boolean;
  readonly interaction?: Interaction;
  /** The view before and after the last step, which is outlined if the game has no scene. */
  readonly views: BeforeAndAfter;
}

/** A scene, under a heading of fixed height, so that the board stays where it is whatever the status says. */
export function Stage({ scene, seats, result, hasPanels, interaction, views }: Props): ReactNode {
  const winner = result?.winners.length === 1 ? seats[result.winners[0]] : undefined;
  return (
    <div className="stage">
      <div className={result ? "headline banner" : "headline"} data-color={winner?.color}>
        <p className="result" role="status">
          {result?.text}
        </p>
        <SceneGuard scene={scene}>
          <p className="status">{scene?.status && <LineParts line={scene.status} />}</p>
        </SceneGuard>
      </div>
      <SceneGuard scene={scene}>
        <Table scene={scene ?? outlineScene(views)} hasPanels={hasPanels} interaction={interaction} />
      </SceneGuard>
    </div>
  );
}

/** Whether a scene has more to show than its panels. */
export function hasMiddle(scene: Scene | undefined): boolean {
  return Boolean(scene?.grid || browserParts(scene?.hands).length || scene?.areas?.length);
}

function Table({
  scene,
  hasPanels,
  interaction,
}: Pick<Props, "hasPanels" | "interaction"> & { scene: Scene }): ReactNode {
  const { grid, areas = [] } = scene;
  const hands = scene.hands?.filter((hand) => !hand.terminalOnly) ?? [];
  const panels = hasPanels || !hasMiddle(scene) ? panelsOf(scene) : [];
  const leftFirst = [...panels.filter(({ side }) => side === "left"), ...panels.filter(({ side }) => side !== "left")];
  return (
    <div className="table">
      {hasMiddle(scene) && (
        <div className="middle">
          <TooltipLayer>
            {grid && <Board grid={grid} interaction={interaction} />}
            {(hands.length > 0 || areas.length > 0) && <Hands hands={hands} areas={areas} interaction={interaction} />}
          </TooltipLayer>
        </div>
      )}
      {panels.length > 0 && <Panels panels={leftFirst} />}
    </div>
  );
}
