import type { Game } from "@turnlog/engine";
import { connect } from "../connect.ts";
import type { JoinOptions } from "../remote-match.ts";
import { useClosable } from "./use-closable.ts";
import { type LiveSnapshot, useMatch } from "./use-match.ts";

/** Follows a match on the server at `url`, for as long as the component is mounted. */
export function useRemoteMatch<G extends Game = Game>(url: string, options: JoinOptions): LiveSnapshot<G> {
  const { match, token, player, sentences, rejoin } = options;
  const joined = useClosable(() => {
    const server = connect(url);
    return { client: server.join<G>(options), close: server.close };
  }, [url, match, token, player, sentences, rejoin]);
  return useMatch(joined?.client);
}
