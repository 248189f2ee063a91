"""A copy of the project to edit, and `manage.py` running in it."""

import shutil
import sys

from tests.commands.servers import Server
from tests.processes import CHECKOUT, Process, free_port

_FOLDERS = ("accounts", "frenetic", "games", "locale", "static", "templates")


def copy_checkout(folder):
    for name in _FOLDERS:
        shutil.copytree(CHECKOUT / name, folder / name)
    shutil.copy(CHECKOUT / "manage.py", folder)
    return folder


class DevelopmentServer(Server):
    """`{port}` in an argument stands for a free one."""

    port = None

    def __init__(self, checkout, data, *arguments, **settings):
        self.checkout, self.data, self.port = checkout, checkout / data, free_port()
        words = [word.format(port=self.port) for word in arguments]
        Process.__init__(self, sys.executable, "manage.py", *words, cwd=checkout, **settings)

    def until_it_answers(self):
        self.until(self.visitor().gets_an_answer)

    def edit(self, name, old, new):
        path = self.checkout / name
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new, 1))
        return path

    def edit_and_await_restart(self, name, old, new):
        notice = f"{name} changed, reloading"
        before, path = self.output.count(notice), self.edit(name, old, new)
        # Saved until it is noticed, as the reloader may not have taken its first look yet.
        self.until(lambda: self.output.count(notice) > before or path.touch())
