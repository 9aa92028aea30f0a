"""The templates that give every page and part of a page its markup."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

FOLDER = Path(__file__).with_name("templates")
SCRIPT = (FOLDER / "site.js").read_text(encoding="utf-8")

TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
TEMPLATES.globals["script"] = Markup(SCRIPT)
TEMPLATES.globals["script_hash"] = b64encode(sha256(SCRIPT.encode()).digest()).decode()

parts: Any = TEMPLATES.get_template("parts.html").module  # its macros, as functions
