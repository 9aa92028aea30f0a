"""The upload button in real JupyterLab, whose server drops large messages."""

import os
import shutil
import socket
import subprocess
import sys

import nbformat
import pytest

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")

CELLS = [
    "from tinyw2v.viz.widgets.upload import TextUpload\n(upload := TextUpload())",
    "print('read:', upload.text)",
]
RUN_CELL = """async index => {
    jupyterapp.shell.currentWidget.content.activeCellIndex = index;
    await jupyterapp.commands.execute('notebook:run-cell');
}"""


@pytest.fixture
def upload_page(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    nbformat.write(notebook, tmp_path / "upload.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTERLAB_WORKSPACES_DIR".split()
    server = subprocess.Popen(
        [sys.executable, "-c", "from tinyw2v.launcher import main; main()", tmp_path]
        + ["--no-browser", f"--port={port}", "--ServerApp.port_retries=0"]
        + ["--IdentityProvider.token=t", "--LabApp.expose_app_in_browser=True"],
        env=os.environ | dict.fromkeys(folders, str(tmp_path / ".jupyter")),
        stderr=subprocess.PIPE,
    )
    try:
        assert any(b"is running at" in line for line in server.stderr)
        with playwright.sync_playwright() as driver:
            page = driver.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=["--disable-background-networking", "--disable-component-update"],
            ).new_page()
            page.set_default_timeout(60_000)
            page.goto(f"http://127.0.0.1:{port}/lab/tree/upload.ipynb?token=t")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget"
                "?.sessionContext?.session?.kernel?.status == 'idle'"
            )
            page.evaluate(RUN_CELL, 0)
            yield page
    finally:
        server.terminate()
        server.communicate()


def test_uploads_reach_python_before_and_after_one_that_is_too_large(upload_page):
    page = upload_page

    def send(raw):
        with page.expect_file_chooser() as chooser:
            page.locator(".widget-upload").click()
        chooser.value.set_files({"name": "a.txt", "mimeType": "", "buffer": raw})

    for size in 11, 12:
        send(b"rain " * 200_000 * size)
        page.get_by_text(f"{size}.0 MB is too large").wait_for()
        send(f"雨《あめ》が{size}日も降っている。".encode("cp932"))
        page.locator(".tinyw2v-panel img").wait_for()
        page.evaluate(RUN_CELL, 1)
        output = page.locator(".jp-OutputArea-output").last
        playwright.expect(output).to_have_text(f"read: 雨が{size}日も降っている。")
    send(b"%PDF-1.4\n")
    page.locator(".tinyw2v-panel").get_by_text("it is a PDF").wait_for()
