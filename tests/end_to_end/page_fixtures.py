"""Fixtures for the tests that use the studio in a browser."""

import pytest
from browser import Page, start_browser
from studio import write_pack


@pytest.fixture(scope="module")
def browser():
    with start_browser() as started:
        yield started


@pytest.fixture
def page(browser):
    """A tab of its own, as a tab keeps unsaved work."""
    first = browser.current_window_handle
    browser.switch_to.new_window("tab")
    page = Page(browser)
    yield page
    errors = page.script_errors()
    browser.execute_cdp_cmd("Target.closeTarget", {"targetId": browser.current_window_handle})
    browser.switch_to.window(first)
    assert errors == []


@pytest.fixture
def manifest(tmp_path):
    return write_pack(tmp_path)


@pytest.fixture
def gate(serve, manifest):
    return serve(manifest.parent, "--edit")
