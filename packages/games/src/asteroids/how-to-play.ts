export const howToPlay = [
  "Last until the final tick, and shoot asteroids for points. Time starts with your first move.",
  "Fly with the arrows, and shoot with Space. Q switches between three cartridges, and R uses your armour's ability: a shield, a burst or a bomb.",
  "An asteroid that hits you costs a life. Two columns light up before the laser strikes them, which costs two.",
  "Fly into what else falls, for repairs, rounds and other armours.",
];
