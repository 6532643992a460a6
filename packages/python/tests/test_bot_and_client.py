import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BIN, cli, first_legal

import turnlog

BOT = """
import turnlog

def agent(observation, mask):
    print("It may print.")
    return mask.argmax()

turnlog.run_bot(agent, setup={"goal": 1})
"""


def test_an_agent_plays_as_a_bot_just_as_it_did_in_training():
    Path("bot.py").write_text(BOT)
    bots = f'exec:"{sys.executable}" bot.py,cautious,cautious,cautious'
    cli("run", "hearts", "--setup", '{"goal":1}', "--seed", "7", "--bots", bots, "-o", "as-bot.jsonl")
    with turnlog.make("hearts", setup={"goal": 1}, opponents="cautious") as env:
        observation, info = env.reset(seed=7)
        while "outcome" not in info:
            observation, *_, info = env.step(first_legal(observation, info["action_mask"]))
        env.save("trained.jsonl")
    as_bot, trained = (Path(name).read_text().splitlines()[1:] for name in ("as-bot.jsonl", "trained.jsonl"))
    assert as_bot == trained


def test_an_exec_bot_can_be_an_opponent():
    centre = BIN.parents[1] / "examples/bots/centre.py"
    with turnlog.make("connect-four", opponents=f'exec:"{sys.executable}" "{centre}"', seat=1) as env:
        assert [env.reset(seed=seed)[0].sum() for seed in range(3)] == [1, 1, 1]


def test_the_client_hosts_a_match_on_stdio():
    with turnlog.Client() as client:
        match = client.call("create", game="tic-tac-toe")["match"]
        assert client.call("play", match=match, player=0, command={"type": "mark", "cell": 4})["ok"]
        assert client.call("view", match=match, player=1)["view"]["cells"][4] == 0
        with pytest.raises(turnlog.ServerError) as raised:
            client.call("view", match="none", player=0)
        assert raised.value.code == -32001


def test_the_client_takes_only_the_reply_with_its_own_id():
    with turnlog.Client() as client:
        match = client.call("create", game="tic-tac-toe")["match"]
        # This leaves a reply unread, under the id of the call before.
        client._server.exchange(b'{"jsonrpc":"2.0","id":1,"method":"games"}\n', lambda _: None, None)
        assert client.call("view", match=match, player=0)["step"] == 0


def test_the_client_calls_over_http(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with subprocess.Popen(
        ["node", BIN, "serve", "--port", "0", "--memory"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            created = turnlog.Client(url).call("create", game="kuhn-poker")
            seen = turnlog.Client(url).call("view", token=created["tokens"]["seats"][1], match=created["match"])
            assert seen["view"]["cards"][0] is None
            with pytest.raises(turnlog.ServerError):
                turnlog.Client(url + "/elsewhere").call("games")
        finally:
            server.kill()
