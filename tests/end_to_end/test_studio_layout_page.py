"""The studio can be read in a small window, whatever the names in the pack."""

from long_names import CAPTAIN, TACTICS, tour, write_long_names

pytest_plugins = ["page_fixtures"]

LEFT_OF = """
    const [frame, inner, scroll] = arguments;
    const outer = document.querySelector(frame);
    outer.scrollLeft = scroll;
    const left = (each) => each.getBoundingClientRect().left;
    return Math.min(...[...outer.querySelectorAll(inner)].map(left)) - left(outer);
"""
# The words that are drawn on canvases.
NOTE_DRAWN_TEXT = """
    window.drawn = new Set();
    const draw = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        window.drawn.add(String(text));
        draw.call(this, text, ...rest);
    };
"""


def test_every_screen_can_be_read_with_long_and_japanese_names(page, serve, tmp_path):
    page.resize(960, 600)
    page.open(serve(write_long_names(tmp_path), "--edit")).browser.execute_script(NOTE_DRAWN_TEXT)
    assert {screen: found for screen in tour(page) if (found := page.unreadable())} == {}
    assert {"0.0005", "1000005"} <= set(page.browser.execute_script("return [...drawn]"))

    page.click("Characters", CAPTAIN)
    page.find("choose")
    assert page.browser.execute_script(LEFT_OF, ".diagram-frame", ".state", 0) >= 0
    page.click("Character sheets")
    page.find(TACTICS[0])
    assert page.browser.execute_script(LEFT_OF, ".table-frame", "tbody th", 9999) == 0
