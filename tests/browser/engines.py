"""Finding the three browser engines, and starting WebKit and Firefox by WebDriver.

Playwright drives only its own builds of those two. Each driver is named, so that Selenium
downloads nothing.
"""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver

from tests.browser.windows import FirefoxWindow, WebKitWindow

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_CHROMIUMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Without this, MiniBrowser's toolbar keeps its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border-width: 0; }"


class MissingBrowser(Exception):
    def __init__(self, engine, remedy):
        super().__init__(f"{engine} was not found. {remedy}")


def find_chromium(playwright):
    if path := _find("CHROMIUM", *_CHROMIUMS, playwright.chromium.executable_path):
        return path
    raise MissingBrowser("Chromium", "Install Chromium or Chrome, or set CHROMIUM to its path.")


@contextmanager
def webkit():
    """WebKitGTK's MiniBrowser, on a virtual screen."""
    driver = _find("WEBKITWEBDRIVER", "WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        raise MissingBrowser("WebKit", "On Debian, install webkit2gtk-driver and xvfb.")
    with ExitStack() as stack:
        # WebKit's helper processes can still be writing caches just after the browser has quit.
        folder = tempfile.TemporaryDirectory(prefix="frenetic-webkit-", ignore_cleanup_errors=True)
        home = Path(stack.enter_context(folder))
        (home / "gtk-3.0").mkdir()
        (home / "gtk-3.0" / "gtk.css").write_text(_NARROW_TOOLBAR)
        settings = {"DISPLAY": stack.enter_context(_screen()), "GDK_BACKEND": "x11"}
        # Or it would paint on an emulated GPU, and take seconds over a frame.
        settings |= {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        settings |= {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "CACHE", "DATA")}
        service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
        yield WebKitWindow(stack.enter_context(webdriver.WebKitGTK(service=service)))


@contextmanager
def firefox():
    browser = _find("FIREFOX", "firefox", "firefox-esr")
    driver = _find("GECKODRIVER", "geckodriver")
    if not (browser and driver):
        remedy = "Put firefox and geckodriver on your PATH, or set FIREFOX and GECKODRIVER."
        raise MissingBrowser("Firefox", remedy)
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # which ends its background networking
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        yield FirefoxWindow(session)


BY_WEBDRIVER = {"webkit": webkit, "firefox": firefox}


def _find(variable, *usual):
    places = [os.environ[variable]] if os.environ.get(variable) else usual
    return next(filter(None, map(shutil.which, places)), None)


@contextmanager
def _screen():
    """Gives its `DISPLAY`. Xvfb picks a free one, and prints it when it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1440x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
