import type { Admission, MatchInfo } from "@turnlog/client";
import { useMatchScreen } from "@turnlog/client/react";
import { describeError, describeLinkError } from "@turnlog/presenter";
import { type ReactNode, useEffect, useReducer } from "react";
import { screenIn } from "../../protocol.ts";
import { server, useLoaded } from "../server.ts";
import { browserKey, remember } from "../storage.ts";
import { Waiting } from "../widgets/waiting.tsx";
import { SeatScreen } from "./seat-screen.tsx";

/** A match in play. A browser with several seats shows the one whose turn it is, and no secret until someone asks. */
export function PlayScreen({ admission }: { admission: Admission }): ReactNode {
  const { match, tokens } = admission;
  const [version, reload] = useReducer((count) => count + 1, 0);
  const { result: infos, problem } = useLoaded(
    () => Promise.all(tokens.map((token) => server().info({ match, token, key: browserKey() }))),
    version,
    describeLinkError,
  );
  useEffect(
    () => infos && remember({ match, tokens, isWatching: infos[0].seat === undefined }),
    [infos, match, tokens],
  );
  if (!infos) return <Waiting problem={problem} />;
  return <SharedScreen admission={admission} infos={infos} reload={reload} />;
}

interface Props {
  readonly admission: Admission;
  /** One for each token. */
  readonly infos: readonly MatchInfo[];
  /** Has `infos` fetched again. */
  reload(): void;
}

function SharedScreen({ admission, infos, reload }: Props): ReactNode {
  const [shown, client] = useMatchScreen(server(), {
    ...admission,
    hasSecrets: infos[0].hasSecrets,
    // The game's author may be about to mend its file.
    rejoin: true,
    lingers: (snapshot) => screenIn(snapshot)?.scene?.linger === true,
  });
  const { awaited, error, player, latest } = shown;
  const [screen, edition] = [screenIn(shown), screenIn(latest)?.edition];
  useEffect(() => void (edition && reload()), [edition, String(latest.emptySeats), reload]);

  if (error || !client) return <Waiting problem={error && describeError(error)} />;
  if (awaited !== undefined) {
    const { label } = infos[0].seats[awaited];
    return (
      <main className="waiting">
        <p>Pass the screen to {label}.</p>
        {/* biome-ignore lint/a11y/noAutofocus: it is the only thing on the page */}
        <button type="button" className="primary" autoFocus onClick={() => client.handOver()}>
          Show {label}'s view
        </button>
      </main>
    );
  }
  if (!screen) return <Waiting problem={undefined} />;
  const info = infos.find(({ seat }) => seat === player) ?? infos[0];
  const tokenOf = (wanted: unknown): string =>
    admission.tokens[
      Math.max(
        0,
        infos.findIndex(({ seat }) => seat === wanted),
      )
    ];
  return (
    <SeatScreen
      key={JSON.stringify([edition, info.hasControls, info.clock, info.anytime])}
      {...{ client, shown, screen, info, admission, tokenOf, reload }}
    />
  );
}
