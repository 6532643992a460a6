import { counted } from "@turnlog/base";
import { countUpTo } from "@turnlog/presenter";
import type { ReactNode } from "react";
import { IconButton } from "../widgets/icon-button.tsx";
import { Log } from "../widgets/log.tsx";
import type { Playback } from "./playback.ts";

/** The log up to the step on show, under its search. */
export function ReplayLog({ playback, hasTools }: { playback: Playback; hasTools: boolean }): ReactNode {
  const { track, step, hits, query, showsLater } = playback;
  const isSearching = query.trim() !== "";
  const place = countUpTo(hits, step);
  const move = (direction: -1 | 1): void =>
    isSearching ? playback.jumpToHit(direction) : playback.moveByEvent(direction);
  return (
    <>
      <div className="log-tools" hidden={!hasTools}>
        <input
          id="search"
          type="search"
          placeholder="Search"
          aria-label="Search the log"
          value={query}
          onChange={({ target }) => playback.search(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" && event.key !== "Escape") return;
            // Both hand the keys back to the replay, and Escape must not empty the field.
            event.preventDefault();
            event.currentTarget.blur();
            if (event.key === "Enter") playback.jumpToHit(event.shiftKey ? -1 : 1);
          }}
        />
        <output className="small dim">
          {isSearching && (hits[place - 1] === step ? `${place} of ${hits.length}` : counted(hits.length, "hit"))}
        </output>
        <IconButton
          icon="up"
          label={isSearching ? "Previous hit (N)" : "Previous event (↑)"}
          onClick={() => move(-1)}
        />
        <IconButton icon="down" label={isSearching ? "Next hit (n)" : "Next event (↓)"} onClick={() => move(1)} />
        <label className="small" title="Show the steps after this one">
          <input
            type="checkbox"
            checked={showsLater}
            onChange={({ target }) => playback.setShowsLater(target.checked)}
          />
          Spoilers
        </label>
      </div>
      <Log
        seats={playback.replay.seats}
        step={step}
        event={playback.event}
        limit={playback.limit}
        notices={track.departures}
        ending={showsLater || playback.isAtEnd ? track.result.text : undefined}
        query={query.trim().toLowerCase()}
        entryAt={(at) => {
          const frame = track.frames[at - 1];
          const isCut = at === step && playback.event !== undefined && !showsLater;
          return isCut ? { ...frame, events: frame.events.slice(0, Number(playback.event) + 1) } : frame;
        }}
        linkTo={(at) => playback.linkTo(at)}
        onPick={(at) => playback.seek(at)}
      />
    </>
  );
}
