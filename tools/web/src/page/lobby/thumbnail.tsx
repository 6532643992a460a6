import type { Hand, Scene } from "@turnlog/engine";
import type { ReactNode } from "react";
import type { Preview } from "../../protocol.ts";
import { Board } from "../scene/board.tsx";
import { browserParts } from "../scene/browser-parts.ts";
import { Hands } from "../scene/hands.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";

const MOST_HANDS = 2;

/** A glimpse of a game: its board, its best rows of cards, or else its initial. */
export function Thumbnail({ name, preview }: { name: string; preview: Preview | undefined }): ReactNode {
  return (
    <div className="thumbnail" inert>
      <SceneGuard scene={preview}>{preview && <Glimpse name={name} scene={preview.scene} />}</SceneGuard>
    </div>
  );
}

function Glimpse({ name, scene }: { name: string; scene: Scene | undefined }): ReactNode {
  if (scene?.grid) return <Board grid={{ ...scene.grid, labels: false }} />;
  const hands = browserParts(scene?.hands).filter(({ cards }) => cards.some(({ empty }) => !empty));
  if (hands.length === 0) return <span className="initial">{[...name][0].toUpperCase()}</span>;
  const faces = ({ cards }: Hand): number => cards.filter(({ text }) => text !== undefined).length;
  return <Hands hands={hands.toSorted((left, right) => faces(right) - faces(left)).slice(0, MOST_HANDS)} />;
}
