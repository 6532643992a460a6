"""Steps vector environments for the `python` suite: a line names one, and the answer is how many steps it took."""

import sys

import gymnasium
import numpy as np

import turnlog

ENVS = 128
BATCHES = 50

dice = np.random.default_rng(0)


def cart_poles():
    envs = gymnasium.make_vec("CartPole-v1", ENVS, vectorization_mode="sync")
    envs.reset(seed=0)
    while True:
        yield envs.step(dice.integers(2, size=ENVS))


def masked_random_play(game):
    envs = turnlog.make_vec(game, ENVS, opponents="random", autoreset_mode="SameStep")
    info = envs.reset(seed=0)[-1]
    while True:
        mask = info["action_mask"]
        info = envs.step((dice.random(mask.shape) + mask).argmax(axis=1))[-1]
        yield


if __name__ == "__main__":
    contenders = {}
    for name in map(str.strip, sys.stdin):
        if name not in contenders:
            contenders[name] = cart_poles() if name == "CartPole" else masked_random_play(name)
        for _ in range(BATCHES):
            next(contenders[name])
        print(ENVS * BATCHES, flush=True)
