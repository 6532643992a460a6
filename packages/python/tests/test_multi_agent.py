from contextlib import closing

import pytest
from conftest import cli, ending_of

import turnlog


def test_each_agent_is_told_its_reward_once_and_then_leaves():
    with closing(turnlog.aec("kuhn-poker")) as env:
        env.reset(seed=3)
        assert not env.observe("player_1")["action_mask"].any()
        turns = []
        for agent in env.agent_iter():
            observed, reward, terminated, _, _ = env.last()
            assert observed in env.observation_space(agent)
            turns.append((agent, reward, terminated))
            env.step(None if terminated else 1)
        env.save("hand.jsonl")
    scores = ending_of("hand.jsonl")["outcome"]["scores"]
    assert turns[:2] == [("player_0", 0, False), ("player_1", 0, False)]
    assert sorted(turns[2:]) == [("player_0", scores[0], True), ("player_1", scores[1], True)]
    assert (env.agents, env.rewards, sorted(scores)) == ([], {}, [-2, 2])


def test_agents_bid_at_once_beside_a_bot():
    with closing(
        turnlog.parallel("goofspiel", setup={"cards": 3, "players": 3}, opponents=[None, "mcts", None])
    ) as env:
        observed, _ = env.reset(seed=1)
        assert env.agents == ["player_0", "player_2"]
        with pytest.raises(turnlog.InputError, match="no action for player_2"):
            env.step({"player_0": 0})
        for _ in range(3):
            actions = {agent: env.action_space(agent).sample(observed[agent]["action_mask"]) for agent in env.agents}
            observed, rewards, terminated, truncated, infos = env.step(actions)
        winners = infos["player_0"]["outcome"]["winners"]
        assert rewards == {f"player_{seat}": (1 if seat in winners else -1) if winners else 0 for seat in (0, 2)}
        assert env.agents == [] and all(terminated.values()) and not any(truncated.values())
        env.save("bids.jsonl")
    cli("verify", "bids.jsonl")


def test_in_parallel_an_agent_that_must_wait_is_ignored():
    with closing(turnlog.parallel("tic-tac-toe")) as env:
        env.reset()
        observed, *_ = env.step({"player_0": 4, "player_1": 4})
        assert [observed[agent]["action_mask"].sum() for agent in env.agents] == [0, 8]
        assert env.step({"player_1": 4})[1] == {"player_0": 0, "player_1": -1}
