"""A Connect Four bot in plain Python: it likes the centre. In any other game it plays at random.

npx turnlog arena connect-four --bots "exec:python3 examples/bots/centre.py,random"
"""

import json
import random
import sys

CENTRE = 3


def reply(message):
    print(json.dumps(message), flush=True)


def choose(legal, dice):
    weights = [8 ** -abs(command.get("column", CENTRE) - CENTRE) for command in legal]
    return dice.choices(legal, weights)[0]


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        seed = message["botSeed"]
        reply({"ready": True})
    elif message["type"] == "turn":
        # Dice made from the seed and the turn give the same match every time.
        dice = random.Random(f"{seed} {message['id']}")
        reply({"id": message["id"], "command": choose(message["legal"], dice)})
