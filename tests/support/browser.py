"""A real browser with a phone-sized screen, which can reach no other computer."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.utils import is_connectable

needs_browser = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium and its driver")


class DriverByNumber(webdriver.ChromeService):
    """Selenium asks for "localhost", a name that a bare system does not know."""

    @property
    def service_url(self):
        return f"http://127.0.0.1:{self.port}"

    def is_connectable(self):
        return is_connectable(self.port, "127.0.0.1")


def phone():
    options = webdriver.ChromeOptions()
    for flag in (
        "headless=new",
        "no-sandbox",
        "disable-dev-shm-usage",
        "disable-background-networking",
        "no-proxy-server",
    ):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.add_argument("--remote-debugging-pipe")
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": {"width": 360, "height": 640}})
    return webdriver.Chrome(options, DriverByNumber(shutil.which("chromedriver")))
