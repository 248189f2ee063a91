"""A browser's one window, driven by WebDriver."""

from pathlib import Path

from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.live_site import eventually

# The middle of the first match that nothing covers.
_AIM = """(selector) => {
  for (const element of document.querySelectorAll(selector)) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const point = [Math.round(left + width / 2), Math.round(top + height / 2)];
    if (element.contains(document.elementFromPoint(...point))) return point;
  }
}"""
# WebKit's driver has no log of the console, and can run nothing before a page's own scripts.
# But a module that failed while the page loaded fails again when it is imported.
_KEEP_ERRORS = """async () => {
  const keep = (error) => {
    const earlier = JSON.parse(sessionStorage.errors ?? "[]");
    sessionStorage.errors = JSON.stringify([...earlier, `${error}`]);
  };
  console.error = keep;
  addEventListener("error", ({ message }) => keep(message));
  addEventListener("unhandledrejection", ({ reason }) => keep(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => keep(violatedDirective));
  const modules = document.querySelectorAll("script[type=module]");
  for (const { src } of modules) await import(src).catch(keep);
}"""
_TWO_FRAMES = "() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


class Window:
    def __init__(self, driver):
        self.driver = driver

    @property
    def version(self):
        return self.driver.capabilities["browserVersion"]

    @property
    def errors(self):
        """The pages' uncaught exceptions and console errors so far."""
        raise NotImplementedError

    def resize(self, width, height):
        """To exactly this viewport."""
        self._set_viewport(width, height)
        eventually(lambda: self._viewport() == [width, height])

    def log_in(self, url, cookie):
        """`cookie` is "name=value"."""
        name, value = cookie.split("=")
        self.go(f"{url}/healthz")  # a cookie can be set only from a page of its site
        self.driver.add_cookie({"name": name, "value": value, "path": "/"})

    def go(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        """Call a JavaScript function in the page. A promise is waited for."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, function, *arguments):
        return eventually(lambda: self.run(function, *arguments))

    def point_at(self, selector):
        """Waits until it is there to be pressed."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*self.until(_AIM, selector))
        actions.perform()

    def click(self):
        """A trusted press, wherever the pointer is."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.pointer_down().pointer_up()
        actions.perform()

    def screenshot(self, path):
        self.run(_TWO_FRAMES)  # WebKit gives the last frame that it showed
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    def _viewport(self):
        return self.run("() => [innerWidth, innerHeight]")

    def _set_viewport(self, width, height):
        raise NotImplementedError


class WebKitWindow(Window):
    def __init__(self, driver):
        super().__init__(driver)
        self._toolbar = driver.get_window_size()["height"] - self._viewport()[1]

    @property
    def errors(self):
        return self.run("() => JSON.parse(sessionStorage.errors ?? '[]')")

    def go(self, url):
        super().go(url)
        self.run(_KEEP_ERRORS)

    def _set_viewport(self, width, height):
        self.driver.set_window_size(width, height + self._toolbar)


class FirefoxWindow(Window):
    def __init__(self, driver):
        super().__init__(driver)
        self._entries = []
        driver.script.add_javascript_error_handler(self._entries.append)
        driver.script.add_console_message_handler(self._entries.append)

    @property
    def errors(self):
        return [entry.text for entry in self._entries if entry.level == "error"]

    def _set_viewport(self, width, height):
        # Its window cannot be as narrow as a phone, but the page inside it can.
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )
