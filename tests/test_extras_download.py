"""Lesson 14's download, from a mock of the hub on the loopback."""

import json
import os
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tinyw2v.extras import MODEL_FILES

pytest.importorskip("transformers")
pytestmark = pytest.mark.slow

COMMIT = "c" * 40
FETCH = """
import json, time
from tinyw2v.extras import Unavailable, model_folder

time.sleep = lambda seconds: None  # between the retries
try:
    print(json.dumps({p.name: p.read_text() for p in model_folder("a/b").iterdir()}))
except Unavailable as stop:
    print(json.dumps(str(stop)))
"""
WHOLE = {name: f"the bytes of {name}" for name in MODEL_FILES}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        state, name = self.server.state, self.path.split("/")[-1]
        if state == "hangs up":
            return
        body = WHOLE.get(name, json.dumps({"id": "a/b", "sha": COMMIT})).encode()
        if state == "sign-in page":
            body = b"<html>Please accept our terms</html>"
        self.send_response({"unknown name": 404, "overloaded": 503}.get(state, 200))
        self.send_header("Content-Length", str(len(body)))
        if state != "sign-in page":
            self.send_header("ETag", f'"{sha256(body).hexdigest()}"')
            self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET" and state != f"breaks off in {name}":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(hub, tmp_path):
    """Gives the model's files or the sentence, and all that went to stderr."""
    env = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
    env["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
    env |= {"HF_HOME": str(tmp_path), "HF_HUB_DISABLE_TELEMETRY": "1", "no_proxy": "*"}
    env["TQDM_POSITION"] = "-1"  # the hub's switch for bars outside a terminal

    def run(state, **variables):
        hub.state, hub.requests = state, []
        done = subprocess.run(
            [sys.executable, "-c", FETCH], env=env | variables, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1]), done.stderr.decode()

    return run


def test_the_first_time_shows_a_bar_and_the_second_asks_no_hub(hub, fetch):
    files, bars = fetch("well")
    assert files == WHOLE and "model.safetensors: 100%" in bars
    assert fetch("sign-in page") == (WHOLE, "")
    assert hub.requests == []


@pytest.mark.parametrize(
    "state", ["hangs up", "sign-in page", "unknown name", "overloaded"]
)
def test_without_the_hub_there_is_one_sentence_and_no_retry(state, hub, fetch):
    sentence, others = fetch(state)
    assert sentence.startswith("The model could not be downloaded") and not others
    assert len(hub.requests) == 1


def test_the_sentence_names_the_real_cause(fetch):
    assert "HF_HUB_OFFLINE" in fetch("well", HF_HUB_OFFLINE="1")[0]
    assert "404" in fetch("unknown name")[0]
    assert "503" in fetch("overloaded")[0]


@pytest.mark.parametrize("name", MODEL_FILES[1:])
def test_half_a_download_is_not_taken_for_the_model(name, fetch):
    """transformers would make an empty tokenizer of it, and say nothing."""
    for state in f"breaks off in {name}", "hangs up":
        assert "could not be downloaded" in fetch(state)[0]
    assert fetch("well")[0] == WHOLE
