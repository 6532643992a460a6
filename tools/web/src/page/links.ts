import type { Admission } from "@turnlog/client";

export const HOME_LINK = "#";

export function newMatchLink(game: string): string {
  return `#${new URLSearchParams({ game })}`;
}

export function matchLink({ match, tokens }: Admission): string {
  return `#${new URLSearchParams({ match, token: tokens.join(".") })}`;
}

export function replayLink(admission: Admission): string {
  return `${matchLink(admission)}&view=replay`;
}

export function invitationLink(match: string, code: string): string {
  return `#${new URLSearchParams({ match, invitation: code })}`;
}

/** A finished match on the server, or a record that the server was given. */
export type ReplaySource = Admission | { readonly record: string };

/** Where an address leads. */
export type Route =
  | { readonly page: "home" | "broken" }
  | { readonly page: "new"; readonly game: string }
  | { readonly page: "invitation"; readonly match: string; readonly code: string }
  | { readonly page: "match"; readonly admission: Admission }
  | { readonly page: "replay"; readonly source: ReplaySource };

export function routeOf(address: URLSearchParams): Route {
  const names = ["game", "match", "token", "invitation", "record"];
  const [game, match, token, code, record] = names.map((name) => address.get(name));
  if (game) return { page: "new", game };
  if (record) return { page: "replay", source: { record } };
  if (match && code) return { page: "invitation", match, code };
  if (!match || !token) return { page: address.size === 0 ? "home" : "broken" };
  const admission = { match, tokens: token.split(".") };
  return address.get("view") === "replay" ? { page: "replay", source: admission } : { page: "match", admission };
}
