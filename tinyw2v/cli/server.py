"""JupyterLab on the lessons, private whatever Jupyter's configuration files say."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_core.application import JupyterApp
from jupyterlab.commands import get_user_settings_dir, get_workspaces_dir
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from tinyw2v.cli.lessons import shipped_notebooks

# A configuration file can open the server to others, move its root or stop its start
# in many ways. So Jupyter reads none, and we take over only these settings.
HARMLESS = {
    "port": int,
    "base_url": str,
    "browser": str,
    "open_browser": bool,
    "use_redirect_file": bool,
}
EXTENSIONS = ["jupyter_server_terminals", "notebook_shim", "tinyw2v.cli.stills"]


def harmless_settings(config_file: str) -> dict[str, Any]:
    reader = JupyterApp(config_file=config_file)
    for name in "jupyter_server_config", "jupyter_lab_config":
        reader.config_file_name = name
        reader.load_config_file()
    theirs = reader.config.ServerApp.items()
    return {key: value for key, value in theirs if type(value) is HARMLESS.get(key)}


def without_news(_handler: Any, page: dict) -> dict:
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), news]}


def launch(folder: Path, options: list[str], config_file: str = "") -> None:
    """Run JupyterLab in this process, at the first lesson, until Ctrl-C."""
    # A "python3" kernel of another Python has no tinyw2v, so ours must be found first.
    paths = [str(Path(sys.prefix, "share", "jupyter")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    for name in "JUPYTER_TOKEN", "JUPYTER_TOKEN_FILE":  # so Jupyter makes a new one
        os.environ.pop(name, None)

    config = Config(ServerApp=Config(harmless_settings(config_file)))
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.allow_root = True
    # Without this, any account of the machine can read what a kernel sends.
    config.MappingKernelManager.transport_encryption = "auto"
    config.ServerApp.tornado_settings = {"page_config_hook": without_news}
    config.LabApp.default_url = f"/lab/tree/{quote(shipped_notebooks()[0].name)}"
    # The learner's theme and open tabs, which JUPYTER_NO_CONFIG would hide as well.
    config.LabApp.user_settings_dir = get_user_settings_dir()
    config.LabApp.workspaces_dir = get_workspaces_dir()
    # Left alone, these three go to the internet.
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"

    LabApp.serverapp_config["jpserver_extensions"] = dict.fromkeys(EXTENSIONS, True)
    os.environ["JUPYTER_NO_CONFIG"] = "1"
    server = LabApp.initialize_server(argv=options, config=config)
    del os.environ["JUPYTER_NO_CONFIG"]
    server.identity_provider.token_generated = True  # print the address in full
    # server.start() would print the address before the loop has begun to listen.
    server.io_loop.add_callback(server.start_app)
    server.start_ioloop()
