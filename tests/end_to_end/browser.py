"""Drives a page in headless Chromium or Firefox."""

import os
from functools import partial

from programs import Server, tool, wait_for
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.select import Select


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = tool("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync disable-dev-shm-usage no-proxy-server"
    for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.ignore_local_proxy_environment_variables()
    return webdriver.Chrome(service=Service(tool("chromedriver")), options=options)


def start_firefox():
    """A prompt on leaving a page waits for the test's answer."""
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.disable_beforeunload", False)
    # Without a WebDriver BiDi session, the driver accepts that prompt by itself.
    options.set_capability("webSocketUrl", True)
    options.set_capability("unhandledPromptBehavior", {"beforeUnload": "ignore"})
    options.ignore_local_proxy_environment_variables()
    service = FirefoxService(tool("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


class Page:
    """Finds things as a person does, by the words on them, and waits until they are there."""

    FIND = """
        const [name, kinds] = arguments;
        const within = document.querySelector("dialog[open]") ?? document;
        const words = (each) => each.getAttribute("aria-label") ?? each.innerText ?? "";
        const found = [...within.querySelectorAll(kinds)].find(
            (each) => !each.disabled && words(each).trim().split("\\n").includes(name));
        return found?.control && found.control.type !== "radio" ? found.control : found;
    """

    UNREADABLE = """
        const within = document.querySelector("dialog[open]") ?? document.body;
        const found = [];
        if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
        const name = (each) => `${each.tagName}.${each.classList} ${each.textContent.slice(0, 40)}`;
        for (const each of within.querySelectorAll(":not(svg *, .editor *, .uplot *)")) {
            const { overflowX, textOverflow } = getComputedStyle(each);
            const mayBeWider = textOverflow === "ellipsis" ||
                each.matches("input, .table-frame, .diagram-frame, .map, .timeline *");
            if (!mayBeWider && each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 2)
                found.push(`${overflowX === "visible" ? "spills" : "is cut"}: ${name(each)}`);
            for (const text of [...each.childNodes].filter((node) => node.data?.trim())) {
                const range = document.createRange();
                range.selectNode(text);
                const lines = new Set([...range.getClientRects()].map(({ top }) => top)).size;
                if (lines > 2 && text.length / lines < 5) found.push(`is squeezed: ${name(each)}`);
            }
        }
        for (const state of within.querySelectorAll(".brain .state")) {
            const box = state.querySelector("rect").getBBox();
            for (const text of state.querySelectorAll("text"))
                if (text.getBBox().width > box.width) found.push(`spills: ${name(text)}`);
        }
        return found;
    """

    def __init__(self, browser) -> None:
        self.browser = browser
        self.resize(1366, 720)

    def resize(self, width: int, height: int) -> None:
        if self.browser.name == "firefox":
            self.browser.set_window_size(width, height)
            return
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
        )

    def unreadable(self) -> list[str]:
        """What is wider than its box, and is not meant to be scrolled sideways."""
        return self.browser.execute_script(self.UNREADABLE)

    def open(self, server: Server, view: str = "") -> "Page":
        self.browser.get(f"{server.admin}/#{view}")
        return self

    def find(self, name: str, kinds: str = "a, button, label, [role=option], [aria-label]"):
        return wait_for(lambda: self.browser.execute_script(self.FIND, name, kinds), repr(name))

    def click(self, *names: str) -> None:
        def clicked(name: str) -> bool:
            # Between finding and clicking, the page may redraw it or open a dialog over it.
            try:
                self.find(name).click()
            except (ElementClickInterceptedException, StaleElementReferenceException):
                return False
            return True

        for name in names:
            wait_for(partial(clicked, name), f"a click on {name!r}")

    def fill(self, name: str, text: str) -> None:
        field = self.find(name, "label, input:not([type=range]), select, .cm-content")
        if self.browser.name == "firefox":  # Its driver keeps Ctrl down through Keys.NULL.
            field.send_keys(Keys.CONTROL, "a")
            field.send_keys(text)
        else:
            field.send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def choose(self, name: str, option: str) -> None:
        Select(self.find(name, "label, select")).select_by_visible_text(option)

    def press(self, *keys: str) -> None:
        self.browser.switch_to.active_element.send_keys(*keys)

    def tab(self) -> str:
        """Presses Tab, and returns the name of what then has the focus."""
        key = {"type": "keyDown", "key": "Tab", "windowsVirtualKeyCode": 9}
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", key)
        return self.browser.execute_script("""
            const focused = document.activeElement;
            return focused.ariaLabel ?? (focused.labels?.[0] ?? focused).textContent;
        """)

    def text(self, selector: str = "body") -> str:
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)"
        return "\n".join(self.browser.execute_script(script, selector))

    def shows(self, text: str, selector: str = "body") -> None:
        try:
            wait_for(lambda: text in self.text(selector), repr(text))
        except AssertionError as error:
            raise AssertionError(f"{error}; the page shows:\n{self.text()}") from None

    def stops_showing(self, text: str, selector: str = "body") -> None:
        wait_for(lambda: text not in self.text(selector), f"{text!r} to go")

    def value(self, name: str) -> str:
        return self.find(name, "label, input:not([type=range])").get_attribute("value")

    def script_errors(self) -> list[str]:
        """Since the last call. A refused request is no error of the page."""
        log = self.browser.get_log("browser")
        return [entry["message"] for entry in log if entry["source"] != "network"]
