import { counted } from "@turnlog/base";
import type { ReplayController } from "@turnlog/presenter";
import { type Binding, bothWays } from "../widgets/bindings.tsx";
import type { Foreground } from "../widgets/dialog.tsx";

/** The keys that move through a record. A move by hand stops the autoplay. */
export function navigationBindings({ viewpoint, autoplay }: ReplayController, notices: Foreground): Binding[] {
  const byHand = (move: (direction: -1 | 1) => void): Binding["act"] =>
    bothWays((direction) => {
      autoplay.stop();
      move(direction);
    });
  const byStep = byHand((direction) => viewpoint.seek(viewpoint.step + direction));
  const byEvent = byHand((direction) => viewpoint.moveByEvent(direction));
  const toEdge = byHand((direction) => viewpoint.seek(direction * viewpoint.length));
  const goTo = (text: string): void => {
    const step = /^\d[\d,]*$/.test(text) ? Number(text.replaceAll(",", "")) : Number.NaN;
    if (step <= viewpoint.length) viewpoint.seek(step);
    else if (text !== "")
      notices.complain(`There is no step ${text}: the match has ${counted(viewpoint.length, "step")}.`);
  };
  const toggleAutoplay = (): void => {
    if (autoplay.isOn) autoplay.stop();
    else {
      if (viewpoint.isAtEnd) viewpoint.seek(0);
      autoplay.start();
    }
  };
  return [
    { keys: ["left", "right"], aliases: ["h", "l"], label: "step", help: "a step", act: byStep },
    { keys: ["up", "down"], aliases: ["k", "j"], label: "event", help: "an event", act: byEvent },
    { keys: ["pageup", "pagedown"], help: "a turn", act: byHand((direction) => viewpoint.moveByTurn(direction)) },
    { keys: ["home", "end"], help: "the start, the end", act: toEdge },
    { keys: ["space"], label: autoplay.isOn ? "pause" : "play", help: "autoplay", act: toggleAutoplay },
    { keys: ["-", "+"], aliases: ["_", "="], help: "slower, faster", act: bothWays((by) => autoplay.changeSpeed(by)) },
    {
      keys: ["g"],
      label: "go to",
      help: "go to a step",
      act: byHand(() => notices.open({ label: "Go to step: ", answer: goTo })),
    },
  ];
}
