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

/** Where an address leads. */
export type Route =
  | { readonly page: "home" }
  | { readonly page: "new"; readonly game: string }
  | { readonly page: "invitation"; readonly match: string; readonly code: string }
  | { readonly page: "match" | "replay"; readonly admission: Admission };

export function routeOf(address: URLSearchParams): Route {
  const [game, match, token, code] = ["game", "match", "token", "invitation"].map((name) => address.get(name));
  if (match && code) return { page: "invitation", match, code };
  if (!match || !token) return game ? { page: "new", game } : { page: "home" };
  return {
    page: address.get("view") === "replay" ? "replay" : "match",
    admission: { match, tokens: token.split(".") },
  };
}
