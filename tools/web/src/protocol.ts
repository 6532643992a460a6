// What `turnlog web` and its page say to each other, besides the server's own methods.

import type { JsonSchema } from "@turnlog/base";
import type { Admission, Snapshot } from "@turnlog/client";
import type { Point, Scene, SeatStyle, Selection } from "@turnlog/engine";
import type { PromptReply, Turn } from "@turnlog/presenter";
import type { GameIntro, Replay, SeatLabel, ShownDeparture, ShownResult } from "./page-data.ts";

/** A game on offer. */
export interface GameListing extends GameIntro {
  readonly setupSchema: JsonSchema;
}

/** What a setup would lead to. */
export interface Preview {
  readonly seats: readonly Required<SeatStyle>[];
  /** The bots that can play it, the best to meet first. */
  readonly bots: readonly string[];
  /** A few steps into a sample match, as its first seat sees it. */
  readonly scene?: Scene;
}

/** What every `update` holds for the page. */
export interface Screen extends Turn {
  /** What the seat is asked, if the game says. */
  readonly question?: string;
  readonly departures: readonly ShownDeparture[];
  readonly result?: ShownResult;
  /** It changes whenever the games are loaded anew, and so may be worded or controlled otherwise. */
  readonly edition: string;
}

/** The page's part of a snapshot, once that has come. */
export function screenIn(snapshot: Snapshot & { readonly screen?: Screen }): Screen | undefined {
  return snapshot.screen;
}

export interface MatchSummary {
  readonly admission: Admission;
  readonly game: string;
  readonly seats: readonly SeatLabel[];
  readonly step: number;
  readonly changedAt: number;
  readonly isMyTurn: boolean;
  readonly result?: string;
}

interface Seated {
  readonly match: string;
  readonly token: string;
}

/** The parameters and the result of each method that the page only reads from. */
export interface Methods {
  gallery: [Record<never, never>, { readonly games: readonly GameListing[] }];
  preview: [{ readonly game: string; readonly setup?: unknown }, Preview];
  summaries: [{ readonly admissions: readonly Admission[] }, { readonly matches: readonly MatchSummary[] }];
  prompt: [Seated & { readonly cursor: Point; readonly selection: Selection }, PromptReply];
  replay: [Seated, Replay];
  recordReplay: [{ readonly record: string }, Replay];
  download: [Seated & { readonly format: "html" | "jsonl" }, { readonly text: string }];
}

export type ParamsOf<Name extends keyof Methods> = Methods[Name][0];
export type ResultOf<Name extends keyof Methods> = Methods[Name][1];
