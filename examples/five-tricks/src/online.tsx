import { useState } from "react";
import { connect } from "turnlog/client";
import { useRemoteMatch } from "turnlog/react";
import type game from "../rules.ts";
import { Board } from "./board.tsx";

const SERVER = import.meta.env.VITE_SERVER ?? "ws://127.0.0.1:8080/rpc";

export function Home() {
  const [problem, setProblem] = useState("");

  // Whoever creates a match gets every token. That is fine among friends; for strangers, create it on your backend.
  async function invite() {
    setProblem("Waiting for the server…");
    const server = connect(SERVER);
    try {
      const { match, tokens } = await server.create({ game: "five-tricks", timeLimit: { turnMs: 300_000 } });
      const [own, friends] = tokens.seats.map((token) => `#${new URLSearchParams({ match, token })}`);
      sessionStorage.setItem(match, new URL(friends, location.href).href);
      location.hash = own;
    } catch (error) {
      setProblem(String(error));
    } finally {
      server.close();
    }
  }

  return (
    <>
      <p>Five cards each. Follow suit if you can, and take the most tricks.</p>
      <nav>
        <button type="button" onClick={invite}>
          Play a friend
        </button>
        <button type="button" onClick={() => location.assign(`#offline=${Date.now()}`)}>
          Play a bot
        </button>
      </nav>
      <p role="status">{problem}</p>
    </>
  );
}

export function Online({ match, token }: { match: string; token: string }) {
  const live = useRemoteMatch<typeof game>(SERVER, { match, token });
  const invitation = sessionStorage.getItem(match);
  return (
    <>
      {invitation && !live.connected.includes(1) && (
        <label>
          Send this link to your friend
          <input readOnly value={invitation} onFocus={({ target }) => target.select()} />
        </label>
      )}
      <Board {...live} />
    </>
  );
}
