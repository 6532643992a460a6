import type { Scene } from "@turnlog/engine";
import { type ReactNode, useState } from "react";
import type { GameIntro } from "../../page-data.ts";
import { titleOf } from "../../title.ts";
import { useKeys } from "../keyboard.ts";
import { SpanView } from "../scene/line.tsx";
import { SceneGuard } from "../scene/scene-guard.tsx";
import { Dialog } from "./dialog.tsx";
import { IconButton } from "./icon-button.tsx";

/** Some keys, and what they do. */
export type KeyHelp = readonly [keys: string, does: string];

/** The button and the key that open a game's rules in short, its legend and the screen's keys. */
export function Help({ game, scene, keys }: { game: GameIntro; scene?: Scene; keys: readonly KeyHelp[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useKeys(({ key }) => {
    if (key === "?") setOpen(true);
    return key === "?";
  });
  return (
    <>
      <IconButton icon="help" label="How to play (?)" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={`How to play ${titleOf(game.name)}`} onClose={() => setOpen(false)}>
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
          <Credits />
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

/** The page holds these as plain text, where they can be read without running it. */
function Credits(): ReactNode {
  const [icons, licences] = ["icon-credit", "licences"].map((id) => document.getElementById(id)?.textContent);
  return (
    <div className="credits small dim">
      <p>{icons}</p>
      <details>
        <summary>Licences of the code in this page</summary>
        <p>{licences}</p>
      </details>
    </div>
  );
}
