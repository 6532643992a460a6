import type { Game } from "@turnlog/engine";
import { type DependencyList, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { connect } from "../connect.ts";
import { type LocalClient, type LocalOptions, playLocally } from "../local-match.ts";
import type { MatchClient, Snapshot } from "../match-client.ts";
import type { JoinOptions } from "../remote-match.ts";
import { NOTHING_YET } from "../snapshots.ts";

/** What a board needs: a snapshot, and a way to play. */
export interface LiveSnapshot<G extends Game = Game> extends Snapshot<G>, Pick<MatchClient<G>, "play"> {}

const nothingToFollow = (): (() => void) => () => {};

/** Follows a client that you have made, and renders again with each change. */
export function useMatch<G extends Game>(client: MatchClient<G> | undefined): LiveSnapshot<G>;
export function useMatch(client: MatchClient | undefined): LiveSnapshot {
  const read = (): Snapshot => client?.snapshot ?? NOTHING_YET;
  const snapshot = useSyncExternalStore(client?.subscribe ?? nothingToFollow, read, read);
  const play = client?.play ?? playTooEarly;
  return useMemo(() => ({ ...snapshot, play }), [snapshot, play]);
}

function playTooEarly(): Promise<never> {
  return Promise.reject(new Error("The match has not been joined yet."));
}

/**
 * Runs a match in the page. `options` are read when it starts, so give the component a new `key` for a new match.
 * When `game` changes, as under hot reloading, the match goes on by the new rules.
 */
export function useLocalMatch<G extends Game>(
  game: G,
  options: LocalOptions = {},
): LiveSnapshot<G> & Pick<LocalClient<G>, "undo"> {
  const [inMemory] = useState(memoryStorage);
  const client = useClosable(() => playLocally(game, { ...options, save: options.save ?? inMemory }), [game]);
  const snapshot = useMatch(client);
  return useMemo(() => ({ ...snapshot, undo: () => client?.undo() ?? false }), [snapshot, client]);
}

function memoryStorage(): LocalOptions["save"] {
  const items = new Map<string, string>();
  return { key: "", storage: { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) } };
}

/** Follows a match on the server at `url`, for as long as the component is mounted. */
export function useRemoteMatch<G extends Game = Game>(url: string, options: JoinOptions): LiveSnapshot<G> {
  const { match, token, player } = options;
  const joined = useClosable(() => {
    const server = connect(url);
    return { client: server.join<G>({ match, token, player }), close: server.close };
  }, [url, match, token, player]);
  return useMatch(joined?.client);
}

/** It is made in an effect, because React may render without mounting, and must not be seen once it is closed. */
function useClosable<T extends { close(): void }>(open: () => T, dependencies: DependencyList): T | undefined {
  const [opened, setOpened] = useState<T>();
  useEffect(() => {
    const closable = open();
    setOpened(closable);
    return () => {
      setOpened(undefined);
      closable.close();
    };
  }, dependencies);
  return opened;
}
