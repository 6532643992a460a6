"""Plays both seats of a hand of poker over HTTP, each with its own token. It needs only Python's own library.

npx turnlog serve --port 8080 --memory &
python examples/python/play_over_http.py http://127.0.0.1:8080/rpc
"""

import json
import sys
import threading
import urllib.request


def call(method, token="", **params):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    reply = json.load(urllib.request.urlopen(urllib.request.Request(sys.argv[1], body.encode(), headers)))
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return reply["result"]


def play_seat(match, token):
    while not (turn := call("wait", token, match=match))["outcome"]:
        if turn["legal"]:
            call("play", token, match=match, command=turn["legal"][-1], expectRevision=turn["revision"])


created = call("create", game="kuhn-poker")
match, tokens = created["match"], created["tokens"]
for token in tokens["seats"]:
    threading.Thread(target=play_seat, args=(match, token)).start()
print(call("wait", tokens["host"], match=match, player="public")["outcome"])
