import pytest

import lexigrow as lg
from lexigrow.report.writing import write_report
from tests.report.browser import CHROMIUM, LAPTOP, chromium, painted


@pytest.fixture(scope="session")
def run():
    return lg.run(limit=6000)


@pytest.fixture
def run_of(tmp_path):
    """Makes a run from ``(utterance, features)`` pairs, which have no gold meanings."""

    def made(pairs, **settings):
        lines = [
            f"{n}-----\nSENTENCE: {words}\nSEM_REP: {scene}\n" for n, (words, scene) in enumerate(pairs, 1)
        ]
        (tmp_path / "pairs.txt").write_text("".join(lines), encoding="utf-8")
        return lg.run(tmp_path / "pairs.txt", strategy="all", **settings)

    return made


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    if CHROMIUM is None:
        pytest.skip("there is no chromium on PATH")
    with chromium() as launched:
        yield launched


# Notes where each word is written in the latest frame of each canvas.
WATCH_LABELS = """
const { fillText, scale } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.scale = function (...values) {
  this.canvas.labels = {};
  scale.apply(this, values);
};
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  this.canvas.labels[text] = [x, y];
  fillText.call(this, text, x, y);
};
"""


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a result's report. The test fails if the page logs anything or asks for any other address."""
    context, faults = browser.new_context(viewport=LAPTOP, offline=True), []
    context.add_init_script(WATCH_LABELS)

    def open_report(result):
        address = write_report(result, tmp_path, overwrite=True).as_uri()
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url))
        page.goto(address)
        painted(page)
        return page

    yield open_report
    context.close()
    assert not faults
