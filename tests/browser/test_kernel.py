"""An encrypted kernel can still be interrupted, restarted and debugged."""

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
RUN = f"code => {KERNEL}.requestExecute({{code}}).done.then(reply => reply.content)"
INTERRUPT = f"""async () => {{
    const running = {KERNEL}.requestExecute({{
        code: "import time\\nwhile True: print('.', flush=True); time.sleep(0.05)"
    }});
    await new Promise(printed => running.onIOPub = m => m.content.text && printed());
    await {KERNEL}.interrupt();
    return (await running.done).content.ename;
}}"""
ENCRYPTED = "assert get_ipython().kernel.parent.curve_secretkey"


def test_interrupt_and_restart(open_lesson):
    with open_lesson("00") as page:
        assert page.evaluate(RUN, f"x = 1; {ENCRYPTED}")["status"] == "ok"
        assert page.evaluate(INTERRUPT) == "KeyboardInterrupt"
        page.evaluate(f"{KERNEL}.restart()")
        assert page.evaluate(RUN, ENCRYPTED)["status"] == "ok"
        assert page.evaluate(RUN, "x")["ename"] == "NameError"


def test_the_debugger_stops_at_a_breakpoint(open_lesson):
    with open_lesson("00") as page:
        page.get_by_title("Enable Debugger").click()
        page.get_by_title("Disable Debugger").wait_for()
        cell = page.locator(".jp-CodeCell").first
        cell.locator(".cm-content").fill("my_number = 6 * 7\nprint(my_number + 1)")
        gutter = cell.locator("div.cm-breakpoint-gutter")
        gutter.click(position={"x": 4, "y": gutter.bounding_box()["height"] - 12})
        page.locator(".jp-DebuggerBreakpoint").wait_for()
        cell.locator(".cm-content").press("Shift+Enter")
        page.locator(".jp-DebuggerVariables").get_by_text("my_number").wait_for()
        assert cell.locator(".jp-OutputArea-output").count() == 0
        page.evaluate("jupyterapp.commands.execute('debugger:continue')")
        cell.locator(".jp-OutputArea-output", has_text="43").wait_for()
