import type { Panel, Scene } from "@turnlog/engine";
import { memo, type ReactNode, useState } from "react";
import { browserParts } from "./browser-parts.ts";
import { LineParts, widthOf } from "./line.tsx";

/** A panel's padding, border and scroll bar, in characters. */
const PANEL_EDGES = 5;

export function panelsOf(scene: Scene | undefined): Panel[] {
  return browserParts(scene?.panels);
}

export function Panels({ panels }: { panels: readonly Panel[] }): ReactNode {
  // They never narrow again, or the board would jump about.
  const [widest, setWidest] = useState(0);
  const width = Math.max(widest, ...panels.flatMap(({ title, lines }) => [title, ...lines].map(widthOf)));
  if (width > widest) setWidest(width);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="panels" style={{ flexBasis: `${width + PANEL_EDGES}ch` }} tabIndex={0}>
      {panels.map((panel, index) => (
        <PanelView key={index} panel={panel} />
      ))}
    </div>
  );
}

const PanelView = memo(function PanelView({ panel }: { panel: Panel }): ReactNode {
  return (
    <section className="panel">
      <h2 data-color={panel.color}>{panel.title}</h2>
      {panel.lines.map((line, index) => (
        <div key={index} className="line">
          <LineParts line={line} />
        </div>
      ))}
    </section>
  );
});
