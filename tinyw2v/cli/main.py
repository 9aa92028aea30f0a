"""The `tinyw2v` command: read what was typed, and start that job."""

import argparse
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from tinyw2v.cli.lessons import DEFAULT_FOLDER, copy_lessons, default_folder
from tinyw2v.extras import Unavailable, require_graphviz

VERSION = f"tinyw2v {version('tinyw2v')}"


def split_folder(words: list[str]) -> tuple[list[str], list[str]]:
    """Tell folders from JupyterLab's options, as in `--port 9999 mine --no-browser`."""
    folders: list[str] = []
    options: list[str] = []
    value_is_due = False
    for word in words:
        if word.startswith("-"):
            from jupyter_server.serverapp import flags  # options that take no value

            options.append(word)
            value_is_due = "=" not in word and word.lstrip("-") not in flags
        else:
            (options if value_is_due else folders).append(word)
            value_is_due = False
    return folders, options


def full_path(typed: str) -> Path:
    return Path(os.path.expanduser(typed)).absolute()  # Windows' shells leave ~ alone


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tinyw2v",
        usage="tinyw2v [FOLDER] [--no-launch | --handouts DIR | JupyterLab options]\n"
        "       tinyw2v --progress [FOLDER ...]",
        description=f"Copy the lessons to FOLDER (default: {DEFAULT_FOLDER}) and open "
        "them in JupyterLab. No file is ever overwritten.",
        epilog="Other options, such as --port 9999 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("--config", default="", help=argparse.SUPPRESS)  # Jupyter's
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--no-launch", action="store_true", help="only copy")
    only.add_argument(
        "--handouts",
        metavar="DIR",
        type=full_path,
        help="only write the course as a web site to DIR: the shipped lessons or, if "
        "FOLDER is given, the notebooks there",
    )
    only.add_argument(
        "--progress",
        action="store_true",
        help="only count the exercises that are done in each FOLDER or notebook",
    )
    return parser


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # Windows' pipes cannot encode Japanese
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    parser = make_parser()
    args, rest = parser.parse_known_args(argv)
    typed, options = split_folder(rest)
    if len(typed) > 1 and not args.progress:
        parser.error(f"got {typed} for FOLDER: put a name with spaces in quotes")
    if options and (args.no_launch or args.handouts or args.progress):
        parser.error(f"JupyterLab is not started, so {options[0]} has no use")
    folders = [full_path(name) for name in typed] or [default_folder()]
    try:  # Each job is imported when it is wanted, since some are slow to load.
        if args.progress:
            from tinyw2v.cli.progress import report

            print(report(folders))
        elif args.handouts:
            from tinyw2v.cli.handouts import export_handouts

            export_handouts(folders[0] if typed else None, args.handouts)
        else:
            copy_lessons(folders[0])
            if not args.no_launch:
                from tinyw2v.cli.server import launch

                require_graphviz()
                launch(folders[0], options, args.config)
    except (OSError, ValueError, Unavailable) as error:
        sys.exit(f"tinyw2v: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
