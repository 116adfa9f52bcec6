"""Headless Chromium, with the few things that a person does to the inspector."""

import os
import shutil
import unittest
import urllib.parse

from programs import ProgramTest, until

try:
    from selenium import webdriver
    from selenium.common.exceptions import StaleElementReferenceException
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None

FIND_BY_TEXT = "return [...document.querySelectorAll(arguments[0])].find((it) => it.textContent.includes(arguments[1]))"
COUNT_PIXELS = """
const [canvas, red, green, blue] = [document.getElementById("plan"), ...arguments];
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
let count = 0;
for (let at = 0; at < data.length; at += 4) {
  count += Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < 24;
}
return count;
"""


class Browser:
    def __init__(self):
        if not (webdriver and shutil.which("chromedriver")):
            raise unittest.SkipTest("needs Debian's chromium, chromium-driver and python3-selenium")
        options = webdriver.ChromeOptions()
        options.arguments.extend([
            "--headless", "--window-size=1280,800", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--disable-dev-shm-usage", *(["--no-sandbox"] if os.geteuid() == 0 else [])])
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False})

    def open(self, link):
        self.driver.get("about:blank")
        self.driver.get_log("browser")
        self.driver.get(link)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.driver.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def await_text(self, selector, text):
        try:
            until(lambda: text in self.text(selector))
        except AssertionError:
            raise AssertionError(f"{selector} never said {text!r}, but {self.text(selector)!r}") from None

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return self.driver.execute_script(script, selector)

    def address(self):
        return dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(self.driver.current_url).query))

    def view(self):
        """East, north, scale and floor, once the address has them."""
        return [float(part) for part in until(lambda: self.address().get("view"), "a view").split(",")]

    def click(self, selector, text=""):
        """Clicks the first match that has this text, once there is one."""
        def attempt():
            try:
                found = self.driver.execute_script(FIND_BY_TEXT, selector, text)
                return found and not found.click()
            except StaleElementReferenceException:
                return False
        until(attempt, f"{text!r} in {selector}")

    def type(self, line):
        self.find("#line").send_keys(line + "\n")

    def pixels(self, colour):
        """How much of the plan has this colour."""
        return self.driver.execute_script(COUNT_PIXELS, *bytes.fromhex(colour))

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]


class BrowserTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def world(self, text):
        file = self.new_folder() / "world.toml"
        file.write_text(text)
        return file
