"""Headless Chromium, for tests, benchmarks and the manual's pictures."""

import shutil
from contextlib import contextmanager

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
LAPTOP, PHONE = {"width": 1366, "height": 800}, {"width": 390, "height": 800}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def painted(page):
    """Wait until the page has drawn all that it has been asked to."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
