"""A thin client for `turnlog serve`."""

from __future__ import annotations

import itertools
import json
import urllib.error
import urllib.request
import weakref
from collections import deque
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Any

from ._connection import Message, encode
from ._process import Process
from .errors import EngineError, ServerError

if TYPE_CHECKING:
    from typing_extensions import Self

MAX_UPDATES = 1000


class Client:
    """Calls the server at `url`, or else starts `turnlog serve` with `arguments` and is the host of its matches."""

    def __init__(self, url: str | None = None, *, arguments: Sequence[str] = (), timeout: float | None = 90) -> None:
        self.updates: deque[Message] = deque(maxlen=MAX_UPDATES)
        """The latest notifications that came on stdio while a reply was awaited."""
        self._timeout = timeout
        self._ids = itertools.count(1)
        self._id = 0
        self._server = url or Process("serve", *arguments)
        if isinstance(self._server, Process):
            weakref.finalize(self, self._server.close)

    def call(self, method: str, /, *, token: str | None = None, **params: Any) -> Any:
        """A method's result, as in `call("view", match=match, player=0)`. Its error is raised as a `ServerError`."""
        self._id = next(self._ids)
        request = encode({"jsonrpc": "2.0", "id": self._id, "method": method, "params": params})
        if isinstance(self._server, Process):
            reply = self._server.exchange(request + b"\n", self._read_reply, self._timeout)
        else:
            reply = self._post(self._server, request, token)
        if "error" in reply:
            raise ServerError(reply["error"]["message"], reply["error"]["code"])
        return reply["result"]

    def close(self) -> None:
        if isinstance(self._server, Process):
            self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _read_reply(self, output: IO[bytes]) -> Message:
        for line in output:
            message: Message = json.loads(line)
            if "id" not in message:
                self.updates.append(message["params"])
            # The server answers with a null id when it cannot read the request at all.
            elif message["id"] in (self._id, None):
                return message
        raise EOFError

    def _post(self, url: str, body: bytes, token: str | None) -> Message:
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            try:
                response = urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=self._timeout)
            except urllib.error.HTTPError as refusal:
                # The server explains a refusal in JSON-RPC too.
                response = refusal
            with response:
                reply: Message = json.load(response)
        except (OSError, ValueError) as error:
            raise EngineError(f"No turnlog server answered at {url}: {error}") from None
        return reply
