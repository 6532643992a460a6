import type { Scene } from "@turnlog/engine";
import { type ReactNode, use, useState } from "react";
import type { GameIntro } from "../../page-data.ts";
import { useKeys } from "../keyboard.ts";
import { SpanView } from "../scene/line.tsx";
import { Icons } from "../scene/picture.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";
import { Dialog } from "./dialog.tsx";
import { IconButton } from "./icon-button.tsx";

/** Some keys, and what they do. */
export type KeyHelp = readonly [keys: string, does: string];

/** The button and the key that open a game's rules in short, its legend and the screen's keys. */
export function Help({ game, scene, keys }: { game: GameIntro; scene?: Scene; keys: readonly KeyHelp[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasIcons = Object.keys(use(Icons)).length > 0;
  useKeys(({ key }) => {
    if (key === "?") setOpen(true);
    return key === "?";
  });
  return (
    <>
      <IconButton icon="help" label="How to play (?)" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={`How to play ${game.name}`} onClose={() => setOpen(false)}>
          <HowToPlay game={game} />
          <SceneGuard scene={scene}>
            <Legend scene={scene} />
          </SceneGuard>
          <h3>Keys</h3>
          <dl className="keys">
            {keys.map(([names, does]) => (
              <div key={names}>
                <dt>
                  <kbd>{names}</kbd>
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
          {hasIcons && <IconCredit />}
        </Dialog>
      )}
    </>
  );
}

export function HowToPlay({ game: { howToPlay, summary } }: { game: GameIntro }): ReactNode {
  const paragraphs = howToPlay.length > 0 ? howToPlay : [summary ?? "The game does not say how it is played."];
  return paragraphs.map((text, index) => <p key={index}>{text}</p>);
}

function Legend({ scene }: { scene?: Scene }): ReactNode {
  if (!scene?.legend?.length) return null;
  return (
    <>
      <h3>Legend</h3>
      <ul className="legend">
        {scene.legend.map((entry, index) => (
          <li key={index}>
            <SpanView span={entry} />
            {entry.name}
          </li>
        ))}
      </ul>
    </>
  );
}

function IconCredit(): ReactNode {
  return (
    <p className="small dim">
      Icons by the artists of <a href="https://game-icons.net">game-icons.net</a>, under{" "}
      <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>, here recoloured.
    </p>
  );
}
