import { type ReactNode, useEffect } from "react";
import { titleOf } from "../../title.ts";
import { HOME_LINK, matchLink } from "../links.ts";
import { server, useAdmission, useLoaded } from "../server.ts";
import { browserKey, myMatches } from "../storage.ts";
import { Waiting } from "../widgets/waiting.tsx";

/** Trades an invitation for its seat's token. The match's creator is asked first, who may only be trying the link. */
export function Invitation({ match, code }: { match: string; code: string }): ReactNode {
  const invitation = { match, code, key: browserKey() };
  const { result, problem } = useLoaded(async () => {
    const info = await server().invitation(invitation);
    return { info, admission: info.isCreator && !info.takenBy ? undefined : await server().accept(invitation) };
  }, invitation);
  const { enter, isBusy, refusal } = useAdmission();
  useEffect(() => result?.admission && location.replace(matchLink(result.admission)), [result]);
  if (!result || result.admission || refusal) return <Waiting problem={problem ?? refusal} />;
  const { game, seats, seat } = result.info;
  const own = myMatches().find((admission) => admission.match === match);
  return (
    <main className="waiting">
      <p>
        This is your own invitation to {titleOf(game.name)}, and it works. Send it to whoever is to play{" "}
        {seats[seat].label}.
      </p>
      <a className="button primary" href={own ? matchLink(own) : HOME_LINK}>
        {own ? "Back to my seat" : "All games"}
      </a>
      <p className="small dim">If you take the seat here, you see what it sees, and your friend cannot have it.</p>
      <button type="button" disabled={isBusy} onClick={() => enter(() => server().accept(invitation))}>
        Take that seat myself
      </button>
    </main>
  );
}
