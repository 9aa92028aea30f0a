import ast
import subprocess
import sys
from pathlib import Path

import tinyw2v

PACKAGE = Path(tinyw2v.__file__).parent
LEVELS = {"realtext": 1, "viz": 2, "exercises": 3}


def test_importing_loads_nothing_heavy():
    code = "import sys, tinyw2v; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tinyw2v.trainer" in loaded
    assert not {"matplotlib", "ipywidgets", "pandas", "sudachipy", "gensim"} & set(
        loaded
    )


def test_imports_run_one_way():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        level = LEVELS.get(path.relative_to(PACKAGE).parts[0], 0)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("tinyw2v."):
                assert LEVELS.get(node.module.split(".")[1], 0) <= level, path
