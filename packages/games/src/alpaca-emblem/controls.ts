import type { Action, Controls, Prompt } from "@turnlog/engine";
import { battlePrompt } from "./battle-controls.ts";
import type { Command } from "./commands.ts";
import { homeOf } from "./deployment.ts";
import { deploymentPrompt } from "./deployment-controls.ts";
import { isDeploying, type State } from "./state.ts";
import { armyOf } from "./units.ts";

const TURN_ACTIONS: readonly Action<Command>[] = [
  { key: "e", label: "end turn", command: { type: "endTurn" } },
  { key: "r", label: "resign", select: { resigning: true }, keyOnly: true },
];

const CONFIRM_RESIGNING: Prompt<Command> = {
  text: "Resign? All your units will leave the map.",
  actions: [
    { key: "y", label: "resign", command: { type: "resign" } },
    { key: "n", label: "play on", select: {} },
  ],
};

export const controls: Controls<State, Command> = {
  cursor(state, player) {
    const { x, y } = armyOf(state, player).at(0) ?? homeOf(state, player);
    return { x, y };
  },
  prompt(input) {
    if (input.selection.resigning) return CONFIRM_RESIGNING;
    const prompt = isDeploying(input.view) ? deploymentPrompt(input) : battlePrompt(input);
    return { ...prompt, actions: [...prompt.actions, ...TURN_ACTIONS] };
  },
};
