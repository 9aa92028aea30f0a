"""`tinyw2v --handouts`: write the course, or a folder of notebooks, as a web site."""

from pathlib import Path

from tinyw2v.cli.lessons import notebooks_in, shipped_notebooks, write_new
from tinyw2v.cli.site.pages import INDEX, render_site


def export_handouts(source: Path | None, target: Path) -> None:
    """Write a page for each notebook in source, or else for each shipped one."""
    notebooks = notebooks_in(source) if source else shipped_notebooks()
    if not notebooks:
        raise ValueError(f"there are no notebooks in {source}")
    pages, problems = render_site(notebooks, shipped=source is None)
    in_the_way = [
        name
        for name, page in pages.items()
        if (target / name).exists() and (target / name).read_bytes() != page
    ]
    if in_the_way:
        raise FileExistsError(
            f"{target} holds other versions of {', '.join(in_the_way)}. Nothing was "
            "written: delete those, or name another folder"
        )
    write_new(target, pages)
    for path in sorted(target.glob("*.html")):
        if path.name not in pages:
            problems.append(f"{path} was there before, and stays until you delete it.")
    print(*problems, f"The pages are written. Open {target / INDEX}", sep="\n")
