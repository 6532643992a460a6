"""Learns tic-tac-toe against a random opponent, by policy gradient with numpy alone, and saves one of its games.

python examples/python/learn_tic_tac_toe.py
npx turnlog replay learned.jsonl
"""

import numpy as np

import turnlog

ENVS = 256
HIDDEN = 64
UPDATES = 400
STEPS_AN_UPDATE = 8
RATE = 0.01

dice = np.random.default_rng(0)


class Policy:
    """A network with one hidden layer, trained with Adam."""

    def __init__(self, inputs, actions):
        self.weights = [dice.normal(0, 0.3, (inputs, HIDDEN)), np.zeros(HIDDEN), np.zeros((HIDDEN, actions))]
        self.moments = [(0, 0)] * len(self.weights)

    def forward(self, observations, masks):
        first, bias, second = self.weights
        hidden = np.maximum(observations @ first + bias, 0)
        return hidden, np.where(masks, hidden @ second, -np.inf)

    def best(self, observations, masks):
        return self.forward(observations, masks)[1].argmax(axis=1)

    def sample(self, observations, masks):
        logits = self.forward(observations, masks)[1]
        return (logits + dice.gumbel(size=logits.shape)).argmax(axis=1)

    def learn(self, observations, masks, actions, advantages):
        hidden, logits = self.forward(observations, masks)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        at_logits = (np.eye(odds.shape[1])[actions] - odds / odds.sum(axis=1, keepdims=True)) * advantages[:, None]
        at_hidden = at_logits @ self.weights[2].T * (hidden > 0)
        for index, slope in enumerate([observations.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_logits]):
            mean, square = self.moments[index]
            self.moments[index] = mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            self.weights[index] += RATE * mean / (np.sqrt(square) + 1e-8)


def train(envs, policy):
    observations, info = envs.reset(seed=0)
    for _ in range(UPDATES):
        seen, results = [], []
        for _ in range(STEPS_AN_UPDATE):
            actions = policy.sample(observations, info["action_mask"])
            seen.append((observations, info["action_mask"], actions))
            observations, rewards, terminated, _, info = envs.step(actions)
            results.append(np.where(terminated, rewards, np.nan))
        # A move is credited with its game's result. Those of unfinished games are left out.
        for step in reversed(range(STEPS_AN_UPDATE - 1)):
            results[step] = np.where(np.isnan(results[step]), results[step + 1], results[step])
        returns = np.concatenate(results)
        known = ~np.isnan(returns)
        columns = [np.concatenate(column)[known] for column in zip(*seen, strict=True)]
        policy.learn(*columns, returns[known] - returns[known].mean())


def report(title, envs, choose):
    observations, info = envs.reset(seed=1_000_000)
    results = []
    while len(results) < 10_000:
        observations, rewards, terminated, _, info = envs.step(choose(observations, info["action_mask"]))
        results.extend(rewards[terminated])
    print(f"{title}: wins {np.mean(np.equal(results, 1)):.1%}, loses {np.mean(np.equal(results, -1)):.1%}")


envs = turnlog.make_vec("tic-tac-toe", ENVS, opponents="random", seat="random", autoreset_mode="SameStep")
policy = Policy(envs.single_observation_space.shape[0], envs.single_action_space.n)
report("Before", envs, policy.sample)
train(envs, policy)
report("After", envs, policy.best)
envs.save("learned.jsonl", force=True)
envs.close()
