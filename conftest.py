"""Settings for nbval, which re-runs the notebooks as tests."""


def pytest_collectstart(collector):
    # The geometry of an SVG depends on the machine's fonts. Every diagram also has a
    # text form that lists who holds which array, and that text is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)
