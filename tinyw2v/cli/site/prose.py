"""A notebook's Markdown and HTML, made fit for a page that stands alone."""

import mimetypes
import os
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from secrets import token_hex
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from markdown_it import MarkdownIt
from markupsafe import Markup
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.gfm import gfm_plugin

from tinyw2v.cli.site.layout import parts
from tinyw2v.cli.site.listings import listing
from tinyw2v.cli.site.maths import FORMULA, typeset

MARKDOWN = MarkdownIt().use(gfm_plugin)
TAG_OR_CODE = r"(?s)<!--.*?-->|<(pre|code)\b.*?</\1>|<[^>]*>"
# These can hold data that a reader would not see, and so would not think to remove.
UNSEEN = """style, link, meta, base, title:not(svg *), template, noscript, metadata,
    source[srcset], input[type=hidden i], input[type=password i], [hidden]"""
UNSEEN_ATTRIBUTES = ("on", "data-", "srcset")
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
RUNS_OR_LOADS = """script, iframe, object, embed,
    :is(audio, video):not([src^='data:'], :has([src^='data:']))"""


class Prose:
    """The texts of one notebook. `pages` names the page of each exported notebook."""

    def __init__(self, folder: Path, pages: dict[str, str]) -> None:
        self.folder, self.pages = folder, pages
        self.problems: list[str] = []
        self.maths = LatexToMathML(global_group=True, allow_unreliable_rendering=True)

    def left_out(self, what: str, needs: str = "a running notebook") -> Markup:
        """Whatever a page cannot show gets this line, there and in the terminal."""
        self.problems.append(f"Left out: {what}, which needs {needs}.")
        return parts.remark(self.problems[-1])

    def markdown(self, text: str, attachments: dict | None = None) -> Markup:
        """Markdown would read a formula's * and | as its own, so a word stands in."""
        formulas: dict[str, re.Match] = {}

        def stand_in(match: re.Match) -> str:
            formulas[word := f"z{token_hex(16)}z"] = match
            return match["no_formula"] or word

        html = MARKDOWN.render(FORMULA.sub(stand_in, text))
        as_typed = "".join(part[0] for part in re.finditer(TAG_OR_CODE, html))
        for word in re.findall("z[0-9a-f]{32}z", html):
            formula = formulas[word]
            shown = escape(formula[0]) if word in as_typed else self._typeset(formula)
            html = html.replace(word, shown)
        return self.html(html, attachments)

    def html(self, html: str, attachments: dict | None = None) -> Markup:
        """What the reader sees of it and no more, with its tags balanced."""
        soup = _parse(html)
        _drop_unseen(soup)
        for i, tag in enumerate(soup.select(RUNS_OR_LOADS)):
            tag.replace_with("" if i else _parse(self.left_out(f"a <{tag.name}> tag")))
        for image in soup.select("img:not([src^='data:image/'])"):
            self._embed(image, attachments or {})
        for link in soup.select("a[href]"):
            path, mark, place = str(link["href"]).partition("#")
            if page := self.pages.get(unquote(path).removeprefix("./")):
                link["href"] = quote(page) + mark + place
            elif re.fullmatch(r"[^:]*\.ipynb", path):
                self.problems.append(
                    f'The link "{" ".join(link.text.split())}" leads to '
                    f"{unquote(path)}, which is missing. Only its words are kept."
                )
                link.replace_with(*link.contents, " (not included)")
        for heading in soup.select("h1, h2, h3, h4, h5, h6"):
            heading["id"] = heading.get("id") or "-".join(heading.text.split())
        for code in soup.select("pre > code:only-child"):
            language = "".join(code.get_attribute_list("class")[:1])
            coloured = listing(code.text, language.removeprefix("language-"))
            code.find_parents("pre")[0].replace_with(_parse(coloured))
        for wide in soup.select("table, math[display=block]"):
            wide.wrap(soup.new_tag("span", attrs={"class": "wide"}))
        return Markup(soup.decode().replace("<!---->", "").strip())

    def _typeset(self, formula: re.Match) -> str:
        try:
            return typeset(formula, self.maths)
        except LatexError:
            typed = " ".join(formula[0].split())
            return self.left_out(f"the formula {typed}", "simpler LaTeX")

    def _embed(self, image: Tag, attachments: dict) -> None:
        """Put a picture from an attachment or a file into the page."""
        name = unquote(str(image.get("src", ""))).removeprefix("attachment:")
        forms, file = attachments.get(name, {}), self.folder / name
        if not forms and os.path.isfile(file):
            data = b64encode(file.read_bytes()).decode()
            forms = {mimetypes.guess_type(file)[0]: data}
        if kind := next((k for k in forms if str(k).startswith("image/")), None):
            image["src"] = f"data:{kind};base64,{''.join(forms[kind].split())}"
            image["alt"] = image.get("alt") or "A picture"
        else:
            line = self.left_out(f"the picture {name}", "a local image")
            image.replace_with(_parse(line))


def _parse(html: str) -> BeautifulSoup:
    # Without the comment, BeautifulSoup warns of any text that looks like a file name.
    return BeautifulSoup(f"<!---->{html}", "html.parser")


def _drop_unseen(soup: BeautifulSoup) -> None:
    for comment in soup.find_all(string=lambda s: isinstance(s, PreformattedString)):
        comment.extract()
    for tag in soup.select(f"{UNSEEN}, .notebook-only") + soup.find_all(style=HIDING):
        tag.extract()
    for emptied in soup.select("p:empty, li:empty, li:has(> p:only-child:empty)"):
        emptied.extract()
    for tag in soup.find_all(True):
        for name in [name for name in tag.attrs if name.startswith(UNSEEN_ATTRIBUTES)]:
            del tag[name]
