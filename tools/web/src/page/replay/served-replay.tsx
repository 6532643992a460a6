import type { Admission } from "@turnlog/client";
import type { ReactNode } from "react";
import { matchLink } from "../links.ts";
import { useCall } from "../server.ts";
import { IconLink } from "../widgets/icon-button.tsx";
import { Waiting } from "../widgets/waiting.tsx";
import { ReplayScreen } from "./replay-screen.tsx";

/** The replay of a match on this server, which gives it only once the match is over. */
export function ServedReplay({ admission }: { admission: Admission }): ReactNode {
  const { result, problem } = useCall("replay", { match: admission.match, token: admission.tokens[0] });
  if (!result) return <Waiting problem={problem} />;
  return (
    <ReplayScreen replay={result}>
      <IconLink icon="back" label="Back to the match" href={matchLink(admission)} />
    </ReplayScreen>
  );
}
