"""Real browsers, driven through Selenium, for the chronicle's tests, pictures and benchmark."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By

PROGRAMS = {
    "chromium": (("chromium", "chromium-browser"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
_QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def programs(name):
    """The browser and its driver, or None if either is not installed."""
    browsers, driver = PROGRAMS[name]
    found = next(filter(None, map(shutil.which, browsers)), None), shutil.which(driver)
    return found if all(found) else None


def _chromium(browser, driver, *, scripts, dark):
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [
        "--headless",
        "--hide-scrollbars",
        *_QUIET,
        *(["--no-sandbox"] if is_root else []),
    ]:
        options.add_argument(flag)
    if not scripts:
        blocked = {"profile.managed_default_content_settings.javascript": 2}
        options.add_experimental_option("prefs", blocked)
    if dark:
        options.add_argument("--force-dark-mode")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(browser, driver, *, scripts, dark):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("--headless")
    options.set_preference("javascript.enabled", scripts)
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, after="", *, width=390, height=700):
        driver = self.driver
        driver.get("about:blank")
        if driver.name == "firefox":
            size = {"width": width, "height": height}
            tab = driver.current_window_handle
            driver.browsing_context.set_viewport(context=tab, viewport=size)
        else:
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        driver.get(Path(path).absolute().as_uri() + after)
        return self

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_for_paint(self):
        frames = "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 50)))"
        self.driver.execute_async_script(f"const done = arguments[0]; {frames}")

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def texts(self, selector):
        """Of those that are shown."""
        return self.js(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(each => each.checkVisibility()).map(each => each.innerText.trim())",
            selector,
        )

    def text(self, selector="body"):
        return " ".join(" ".join(self.texts(selector)).split())


@contextmanager
def browser(name, *, scripts=True, dark=False):
    start = _firefox if name == "firefox" else _chromium
    with start(*programs(name), scripts=scripts, dark=dark) as driver:
        yield Browser(driver)
