import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
import zmq
from jupyter_client import BlockingKernelClient
from zmq.utils.monitor import recv_monitor_message

from tinyw2v.cli.lessons import shipped_notebooks
from tinyw2v.cli.server import harmless_settings

pytestmark = pytest.mark.slow
FIRST = "00_start_here.ipynb"


@contextmanager
def running(home, *options, stdin=subprocess.DEVNULL):
    """A real server: its process and the address that it prints."""
    env = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_DATA_DIR": str(home),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "JUPYTER_TOKEN_FILE": os.devnull,  # an empty token
    }
    command = [sys.executable, "-c", "from tinyw2v.cli.main import main; main()"]
    log = home / "log"
    with log.open("wb") as file:
        process = subprocess.Popen(
            [*command, "授業 1", "--no-browser", *options],
            env=env,
            stdin=stdin,
            stdout=file,
            stderr=file,
        )
    try:
        for _ in range(12_000):
            text = log.read_text(errors="replace")
            if address := re.search(r"(http://127\S+)\?token=(\w+)\s", text):
                break
            assert process.poll() is None, text
            time.sleep(0.01)
        assert address, text
        yield process, *address.groups()
    finally:
        process.kill()
        process.wait()


def get(url, data=None):
    with build_opener(ProxyHandler({})).open(url, data, timeout=60) as response:
        return json.load(response)


SETTINGS = """
c.ServerApp.base_url = "/mine/"  # the one harmless line
c.PasswordIdentityProvider.token = c.NotebookApp.token = c.LabApp.token = ""
c.PasswordIdentityProvider.password_required = True
c.ServerApp.identity_provider_class = "no.such.Class"
c.NotebookApp.ip = c.LabApp.ip = "127.0.0.2"
c.ServerApp.sock = HOME + "/socket"
c.ServerApp.certfile = "missing.pem"
c.ServerApp.port = "none"
c.ServerApp.jpserver_extensions = {"jupyterlab": False}
c.FileContentsManager.root_dir = c.FileContentsManager.preferred_dir = HOME
c.NotebookApp.notebook_dir = HOME + "/missing"
"""


@pytest.mark.parametrize("named", [False, True], ids=["found", "--config"])
def test_the_server_is_private_and_runs_this_python_whatever_the_files(named, tmp_path):
    home = tmp_path / "jupyter"
    (home / "kernels" / "python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (home / "kernels" / "python3" / "kernel.json").write_text(json.dumps(other))
    settings = {
        "ServerApp": {"ip": "127.0.0.2", "token": "", "root_dir": str(home)},
        "IdentityProvider": {"token": ""},
    }
    (home / "jupyter_server_config.json").write_text(json.dumps(settings))
    for app in "jupyter", "jupyter_server", "jupyter_lab", "jupyter_notebook":
        (home / f"{app}_config.py").write_text(f"HOME = {str(home)!r}{SETTINGS}")

    options = "--port=0", "--config", str(home / "jupyter_server_config.py")
    with running(home, *options[: 1 + 2 * named]) as (_, address, token):
        assert re.fullmatch(rf"http://127.0.0.1:\d+/mine/lab/tree/{FIRST}", address)
        api = address.replace(f"lab/tree/{FIRST}", "api")
        listing = get(f"{api}/contents?token={token}")["content"]
        assert {entry["name"] for entry in listing} == {
            p.name for p in shipped_notebooks()
        }
        kernel = get(f"{api}/kernelspecs/python3?token={token}")["spec"]["argv"][0]
        assert kernel == "python" or Path(kernel).is_relative_to(sys.prefix)
        with pytest.raises(HTTPError, match="403") as refusal:
            get(f"{api}/contents")
        refusal.value.close()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("jupyter_config.py", "c.ServerApp.base_url = '/mine/'"),
        ("jupyter_server_config.py", "c.ServerApp.base_url = '/mine/'"),
        ("jupyter_server_config.json", '{"ServerApp": {"base_url": "/mine/"}}'),
        ("jupyter_lab_config.py", "c.ServerApp.base_url = '/mine/'"),
        ("jupyter_lab_config.json", '{"ServerApp": {"base_url": "/mine/"}}'),
    ],
)
def test_each_configuration_file_is_read(name, text, tmp_path, monkeypatch):
    (tmp_path / name).write_text(text)
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    assert harmless_settings("") == {"base_url": "/mine/"}


def test_the_learners_own_theme_stays(tmp_path):
    plugin = "@jupyterlab/apputils-extension"
    saved = tmp_path / "lab/user-settings" / plugin / "themes.jupyterlab-settings"
    saved.parent.mkdir(parents=True)
    saved.write_text('{"theme": "JupyterLab Dark"}')
    with running(tmp_path, "--port=0") as (_, address, token):
        url = address.replace(f"tree/{FIRST}", f"api/settings/{plugin}:themes")
        assert get(f"{url}?token={token}")["settings"] == {"theme": "JupyterLab Dark"}


@pytest.mark.parametrize(
    "app",
    [
        "IdentityProvider",
        "PasswordIdentityProvider",
        "ServerApp",
        "LabApp",
        "NotebookApp",
    ],
)
def test_a_token_on_the_command_line_counts(app, tmp_path):
    with running(tmp_path, "--port=0", f"--{app}.token", "mine") as (_, address, token):
        contents = address.replace(f"lab/tree/{FIRST}", "api/contents")
        assert token == "mine" and get(f"{contents}?token=mine")["content"]
        with pytest.raises(HTTPError, match="403") as refusal:
            get(contents)
        refusal.value.close()


@contextmanager
def new_kernel(home, address, token):
    """A client that has the key of a kernel which the server has started."""
    url = address.replace(f"lab/tree/{FIRST}", f"api/kernels?token={token}")
    client = BlockingKernelClient()
    client.load_connection_file(home / f"runtime/kernel-{get(url, b'{}')['id']}.json")
    client.start_channels(hb=False)  # a slow start would count as a dead kernel
    try:
        client.wait_for_ready(timeout=60)
        yield client
    finally:
        client.stop_channels()


def printed(client, code):
    heard = []
    client.execute_interactive(code, output_hook=heard.append, timeout=60)
    return "".join(message["content"].get("text", "") for message in heard)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console")
def test_one_ctrl_c_only_asks_and_two_end_the_server_cleanly(tmp_path):
    def wait_for(words, times):
        deadline = time.monotonic() + 60
        while (tmp_path / "log").read_bytes().count(words) < times:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    keyboard, terminal = os.openpty()
    with running(tmp_path, "--port=0", stdin=terminal) as (process, *login):
        with new_kernel(tmp_path, *login) as kernel:
            printed(kernel, "work = 42")
            os.write(keyboard, b"n\n")
            process.send_signal(signal.SIGINT)
            wait_for(b"resuming", 1)
            assert printed(kernel, "print(work)") == "42\n"
        assert "version" in get(login[0].replace(f"lab/tree/{FIRST}", "api"))
        process.send_signal(signal.SIGINT)
        wait_for(b"Shut down this Jupyter server", 2)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 0
    os.close(keyboard)
    os.close(terminal)
    assert not list((tmp_path / "runtime").glob("jpserver-*"))
    assert b"Traceback" not in (tmp_path / "log").read_bytes()


def test_a_listener_without_the_key_hears_nothing_of_a_kernel(tmp_path):
    with (
        running(tmp_path, "--port=0") as (_, *login),
        new_kernel(tmp_path, *login) as kernel,
        zmq.Context.instance().socket(zmq.SUB) as listener,
    ):
        events = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
        with listener.get_monitor_socket(events) as monitor:
            listener.subscribe(b"")
            listener.connect(f"tcp://127.0.0.1:{kernel.iopub_port}")
            assert monitor.poll(60_000)
            assert recv_monitor_message(monitor)["event"] == zmq.EVENT_DISCONNECTED
            listener.disable_monitor()
        assert printed(kernel, "print('my secret')") == "my secret\n"
        assert not listener.poll(0)
    assert b"encryption" not in (tmp_path / "log").read_bytes()
