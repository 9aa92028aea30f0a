import numpy as np
import pytest

from tinyw2v import Adam, SimpleCBOW, Trainer
from tinyw2v.viz import record, step_through


@pytest.fixture
def trace(toy):
    trainer = Trainer(SimpleCBOW(7, 5), Adam())
    trainer.step(*toy[1:])
    watch = {'<i>&"': trainer.model.word_vecs}
    return record(trainer.step, *toy[1:], watch=watch)


def test_the_widget_and_its_frames_show_every_step(trace):
    widget = step_through(trace)
    frames = widget.frames()
    back, forward, *_ = widget.children[0].children
    back.click()
    for step, page in zip(trace, frames.pages, strict=True):
        assert widget.view.value == page
        assert step.diagram.svg[4:] in page and page.count("▶") == 1
        assert "<i>" not in page and "&lt;i&gt;&amp;" in page and " id=" not in page
        forward.click()
    assert widget.slider.value == len(trace) - 1 == int(frames.labels[-1])


@pytest.mark.parametrize("start", [None, -2])
def test_the_still_is_the_step_that_was_asked_for_or_the_most_telling(trace, start):
    widget = step_through(trace, start)
    index = widget.frames().start
    if start is None:
        assert trace[index].changed == ['<i>&"'] and widget.slider.value == 0
    else:
        assert trace[index] is trace[start] is trace[widget.slider.value]
    data, metadata = widget._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == repr(trace)
    assert metadata["image/png"]["alt"].startswith(f"Frame {index} of")


def test_bad_arguments():
    with pytest.raises(TypeError, match="needs a trace"):
        step_through(np.zeros)
    with pytest.raises(ValueError, match="start is 9, but the frames are 0 to 1"):
        step_through(record(lambda: 1), start=9)
