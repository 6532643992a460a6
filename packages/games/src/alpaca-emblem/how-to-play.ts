export const howToPlay = [
  "Bring down the other heroes, who wear crowns, and guard your own. When the rounds run out, the largest army wins.",
  "On your turn each of your units may move once, and attack or heal once. Pick a unit, then a lit cell to move to or a marked unit to act on. End the turn when you are done.",
  "Distance counts steps around the walls. A unit that survives a blow strikes back, if the attacker is in its range.",
  "Axe beats spear, spear beats sword, and sword beats axe. Anima beats light, light beats darkness, and darkness beats anima. The alpaca only carries items, to hand to its neighbours.",
];
