import type { ReactNode } from "react";
import { HOME_LINK } from "../links.ts";

/** A page whose content is on its way, or could not be had. */
export function Waiting({ problem }: { problem: string | undefined }): ReactNode {
  return (
    <main className="waiting">
      {problem === undefined ? (
        <p className="dim">Loading…</p>
      ) : (
        <>
          <p className="problem" role="alert">
            {problem}
          </p>
          <a className="button" href={HOME_LINK}>
            All games
          </a>
        </>
      )}
    </main>
  );
}
