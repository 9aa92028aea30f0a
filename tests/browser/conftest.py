import os
import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def open_lesson(scratch):
    if not (shutil.which("chromium") and find_spec("playwright")):
        stop = pytest.fail if os.environ.get("TINYW2V_REQUIRE_BROWSER") else pytest.skip
        stop("needs chromium on PATH, and playwright (uv sync --group checks)")
    from scripts.lab import lab

    with lab(scratch) as opener:
        yield opener
