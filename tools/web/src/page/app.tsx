import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { readAddress } from "./address.ts";
import { matchLink, type Route, routeOf } from "./links.ts";
import { Home } from "./lobby/home.tsx";
import { NewMatch } from "./lobby/new-match.tsx";
import { PlayScreen } from "./play/play-screen.tsx";
import { ServedReplay } from "./replay/served-replay.tsx";
import { server, useCall } from "./server.ts";
import { browserKey } from "./storage.ts";
import { useStore } from "./store.ts";
import { Waiting } from "./widgets/waiting.tsx";

/** The page of `turnlog web`. */
export function App(): ReactNode {
  useSyncExternalStore(onAddressChange, () => JSON.stringify(routeOf(readAddress())));
  useStore(server);
  const route = routeOf(readAddress());
  return (
    <>
      <Page key={JSON.stringify(route)} route={route} />
      <p className="offline" role="status">
        {server.isLost && "Reconnecting…"}
      </p>
    </>
  );
}

function onAddressChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

function Page({ route }: { route: Route }): ReactNode {
  switch (route.page) {
    case "home":
      return <Home />;
    case "new":
      return <NewMatch name={route.game} />;
    case "invitation":
      return <Invitation match={route.match} code={route.code} />;
    case "match":
      return <PlayScreen admission={route.admission} />;
    case "replay":
      return <ServedReplay admission={route.admission} />;
  }
}

/** Trades an invitation for its seat's token. */
function Invitation({ match, code }: { match: string; code: string }): ReactNode {
  const { result, problem } = useCall("join", { match, code, key: browserKey() });
  useEffect(() => result && location.replace(matchLink(result)), [result]);
  return <Waiting problem={problem} />;
}
