import { lazy, StrictMode, Suspense, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { Home, Online } from "./online.tsx";

// Only this part imports the rules, so a browser that plays through the server never loads them.
const Offline = lazy(() => import("./offline.tsx"));

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

// The token is in the fragment, which a browser sends to no server. A reload thus keeps the seat.
function App() {
  const link = new URLSearchParams(useSyncExternalStore(onHashChange, () => location.hash.slice(1)));
  const [match, token, offline] = [link.get("match"), link.get("token"), link.get("offline")];
  if (match && token) return <Online match={match} token={token} />;
  return <Suspense>{offline ? <Offline key={offline} id={offline} /> : <Home />}</Suspense>;
}

createRoot(document.getElementById("app") as HTMLElement).render(
  <StrictMode>
    <h1>
      <a href="#home">Five Tricks</a>
    </h1>
    <App />
  </StrictMode>,
);
