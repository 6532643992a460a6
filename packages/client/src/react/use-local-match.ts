import type { Game } from "@turnlog/engine";
import { useMemo, useState } from "react";
import { type LocalClient, type LocalOptions, playLocally } from "../local-match.ts";
import { useClosable } from "./use-closable.ts";
import { type LiveSnapshot, useMatch } from "./use-match.ts";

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
