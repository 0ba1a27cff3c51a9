"""Runs `quod serve` on a free port, for the tests and benchmarks that are written in Python."""
import json
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from quod_program import PATIENCE_SECONDS, Json, command

AS_JSON = {"Content-Type": "application/json"}


@dataclass(frozen=True)
class Server:
    port: int
    process: "subprocess.Popen[str]"

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def request(self, path: str, body: str | None = None, headers: dict[str, str] = AS_JSON) -> tuple[int, str]:
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def ask(self, name: str, **question: object) -> Json:
        status, text = self.request(f"/api/{name}", json.dumps(question))
        if status != 200:
            raise AssertionError(f"{status}: {text}")
        answer: Json = json.loads(text)
        return answer


@contextmanager
def serving(*options: str | Path) -> Iterator[Server]:
    with subprocess.Popen(command("serve", "--port", "0", *options), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            port = urlsplit(process.stdout.readline().strip()).port
            assert port is not None, "the server did not print its address"
            yield Server(port, process)
        finally:
            process.terminate()
