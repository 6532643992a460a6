import { stripVTControlCharacters } from "node:util";
import type { Scene } from "@turnlog/engine";
import { renderToString } from "ink";
import type { ReactElement } from "react";
import { Pane, RoomContext, type Size } from "../widgets/pane.tsx";
import { TextRow } from "../widgets/text.tsx";
import { drawLine } from "./line.ts";
import { SceneView, useSceneControls } from "./scene-view.tsx";

const PAGE: Size = { width: 100, height: 64 };

/** A scene as plain text. */
export function sceneText(scene: Scene): string {
  return stripVTControlCharacters(renderToString(<ScenePage scene={scene} />, { columns: PAGE.width })).trimEnd();
}

function ScenePage({ scene }: { readonly scene: Scene }): ReactElement {
  const controls = useSceneControls();
  return (
    <RoomContext value={PAGE}>
      <TextRow row={drawLine(scene.status ?? "")} />
      <Pane {...PAGE}>
        <SceneView scene={scene} controls={controls} log={null} />
      </Pane>
    </RoomContext>
  );
}
