import { given } from "turnlog/check";
import { squadBattle } from "turnlog/games";
import { CLASSES } from "../../src/squad-battle/tables.ts";

export const act = { type: "act" };

/** The rolls of one attack. Unless it is given one, a unit rolls its plain power. */
export const blow = ({ power = undefined, critical = 99, dodge = 99 } = {}) => [power, critical, dodge];

/**
 * A battle between units with their classes' plain numbers, each given as a class or as `[class, changes]`.
 * `dice` are the coming rolls; after them nothing varies, nothing is critical and nobody dodges.
 */
export function stage(blue, green, { due = 0, dice = [], ...options } = {}) {
  const entries = [...blue, ...green].map((entry) => [entry].flat());
  const classes = entries.map(([unitClass]) => unitClass);
  const rolls = [...dice];
  const int = (min, max) => rolls.shift() ?? (min === 0 && max === 99 ? max : (min + max) / 2);
  const staged = {
    ...squadBattle,
    start(setup, random) {
      const state = squadBattle.start(setup, random);
      for (const [id, [unitClass, changes]] of entries.entries()) {
        const { health, power, agility } = CLASSES[unitClass];
        Object.assign(state.units[id], { health, maxHealth: health, power, agility }, changes);
      }
      return { ...state, due };
    },
    resolve: (turn, command) => squadBattle.resolve({ ...turn, random: { int } }, command),
  };
  return given(staged, { blue: classes.slice(0, blue.length), green: classes.slice(blue.length), ...options });
}

/** Plays the unit that is due, and returns what it did. */
export function deed(battle, command = act) {
  const { due } = battle.state;
  return battle.when(command).state.units[due].last;
}

export const corpse = (unitClass, changes = {}) => [unitClass, { health: 0, ...changes }];
export const corpses = (count) => Array.from({ length: count }, () => corpse("peasant"));
