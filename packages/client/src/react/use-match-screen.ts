import type { Game } from "@turnlog/engine";
import type { ServerConnection } from "../connect.ts";
import { EMPTY_SCREEN, type MatchScreen, type ScreenOptions, type ScreenSnapshot, showMatch } from "../match-screen.ts";
import type { Admission } from "../protocol.ts";
import type { JoinOptions } from "../remote-match.ts";
import { useClosable } from "./use-closable.ts";
import { useSnapshot } from "./use-match.ts";

/**
 * Follows the seats of all the people at this screen, as `showMatch` does, for as long as the component is mounted.
 * It gives what is on show, and the screen to play through.
 */
export function useMatchScreen<G extends Game = Game>(
  server: ServerConnection,
  options: Admission & ScreenOptions<G> & Pick<JoinOptions, "rejoin">,
): [shown: ScreenSnapshot<G>, screen: MatchScreen<G> | undefined];
export function useMatchScreen(
  server: ServerConnection,
  { match, tokens, rejoin, ...options }: Admission & ScreenOptions & Pick<JoinOptions, "rejoin">,
): [ScreenSnapshot, MatchScreen | undefined] {
  const join = (token: string) => server.join({ match, token, rejoin });
  const screen = useClosable(
    () => showMatch(tokens.map(join), options),
    [server, match, tokens.join(), rejoin, options.hasSecrets],
  );
  return [useSnapshot(screen, EMPTY_SCREEN), screen];
}
