import { useInputState } from "@turnlog/client/react";
import { type ReactNode, useSyncExternalStore } from "react";
import { readAddress } from "./address.ts";
import { type Route, routeOf } from "./links.ts";
import { Home } from "./lobby/home.tsx";
import { Invitation } from "./lobby/invitation.tsx";
import { NewMatch } from "./lobby/new-match.tsx";
import { PlayScreen } from "./play/play-screen.tsx";
import { ServedReplay } from "./replay/served-replay.tsx";
import { server } from "./server.ts";
import { Waiting } from "./widgets/waiting.tsx";

/** The page of `turnlog web`. */
export function App(): ReactNode {
  const key = useSyncExternalStore(onAddressChange, () => JSON.stringify(routeOf(readAddress())));
  return (
    <>
      <Page key={key} route={routeOf(readAddress())} />
      <Connection />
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
      return <ServedReplay source={route.source} />;
    case "broken":
      return <Waiting problem="This link is cut short. Copy the whole of it, or ask for it again." />;
  }
}

/** Only being offline is announced, since every input is sent. */
function Connection(): ReactNode {
  const state = useInputState(server());
  return (
    <>
      <p className="connection offline" role="status">
        {state === "offline" && "Offline. Reconnecting…"}
      </p>
      {state === "sending" && <p className="connection sending">Sending…</p>}
    </>
  );
}
