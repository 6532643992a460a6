import type { Scene } from "@turnlog/engine";
import type { ReactNode } from "react";
import { useMediaQuery } from "../media-query.ts";
import { Panels, panelsOf } from "../scene/panels.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";
import { hasMiddle } from "../scene/stage.tsx";

/** Whether there is room for a scene's panels between the board and the tabs. */
export function useRoomForPanels(): boolean {
  return useMediaQuery("(min-width: 1100px) and (min-height: 500px)");
}

interface Props {
  readonly scene: Scene | undefined;
  readonly tabs: Record<string, ReactNode>;
  /** The name of the open tab; by default the first. */
  readonly chosen: string | undefined;
  onChoose(name: string): void;
}

/** The tabs beside or under the board. A scene's panels get one where they have no room of their own. */
export function SideTabs({ scene, tabs, chosen, onChoose }: Props): ReactNode {
  const panels = useRoomForPanels() || !hasMiddle(scene) ? [] : panelsOf(scene);
  const details = panels.length > 0 && (
    <SceneGuard scene={scene}>
      <Panels panels={panels} />
    </SceneGuard>
  );
  const all = Object.entries({ ...tabs, Details: details }).filter(([, content]) => content);
  const index = Math.max(
    0,
    all.findIndex(([name]) => name === chosen),
  );
  return (
    <aside aria-label="About the match">
      <div className="tabs">
        {all.map(([name], at) => (
          <button key={name} type="button" aria-pressed={at === index} onClick={() => onChoose(name)}>
            {name}
          </button>
        ))}
      </div>
      <div className="tab-content">{all[index][1]}</div>
    </aside>
  );
}
