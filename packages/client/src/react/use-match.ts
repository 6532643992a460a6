import type { Game } from "@turnlog/engine";
import { useMemo, useSyncExternalStore } from "react";
import type { MatchClient, Snapshot } from "../match-client.ts";
import { NOTHING_YET } from "../snapshots.ts";

/** What a board needs: a snapshot, and a way to play. */
export interface LiveSnapshot<G extends Game = Game> extends Snapshot<G>, Pick<MatchClient<G>, "play" | "resign"> {}

const nothingToFollow = (): (() => void) => () => {};

/** Follows a client that you have made, and renders again with each change. */
export function useMatch<G extends Game>(client: MatchClient<G> | undefined): LiveSnapshot<G>;
export function useMatch(client: MatchClient | undefined): LiveSnapshot {
  const snapshot = useSnapshot(client, NOTHING_YET);
  const play = client?.play ?? playTooEarly;
  const resign = client?.resign ?? playTooEarly;
  return useMemo(() => ({ ...snapshot, play, resign }), [snapshot, play, resign]);
}

export function useSnapshot<Shown>(
  client: { readonly snapshot: Shown; subscribe(listener: () => void): () => void } | undefined,
  initial: Shown,
): Shown {
  const read = (): Shown => client?.snapshot ?? initial;
  return useSyncExternalStore(client?.subscribe ?? nothingToFollow, read, read);
}

function playTooEarly(): Promise<never> {
  return Promise.reject(new Error("The match has not been joined yet."));
}
