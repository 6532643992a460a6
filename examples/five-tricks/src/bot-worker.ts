import { runBot } from "turnlog/client";
import game from "../rules.ts";

runBot(game, "mcts");
