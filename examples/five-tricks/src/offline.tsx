import { workerBot } from "turnlog/client";
import { useLocalMatch } from "turnlog/react";
import game from "../rules.ts";
import { Board } from "./board.tsx";

const startWorker = () => new Worker(new URL("./bot-worker.ts", import.meta.url), { type: "module" });

export default function Offline({ id }: { id: string }) {
  const { undo, ...live } = useLocalMatch(game, {
    names: ["You", "The bot"],
    bots: [null, workerBot(startWorker)],
    // The match thus outlasts a reload, such as Vite's after an edit to the rules.
    save: { storage: sessionStorage, key: id },
  });
  return (
    <Board {...live}>
      <button type="button" onClick={undo} disabled={live.step === 0}>
        Undo
      </button>
    </Board>
  );
}
