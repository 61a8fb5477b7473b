"""Real DeepSeek Harness: headless, as a long-lived process, and as a web page."""

import os
import re
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from .machine import BIN, eventually, need


class Dsh:
    def __init__(self, machine):
        self.machine, self.model = machine, machine.model
        self.home = machine.home / "dsh home"
        machine.add_system_programs()
        machine.env |= {
            "DSH_HOME": str(self.home),
            "DSH_TELEMETRY_DISABLED": "1",
            "DEEPSEEK_API_KEY": "dummy",
            "DEEPSEEK_BASE_URL": self.model.url,
        }

    def install(self, *plugins, profile="headless"):
        for plugin in plugins:
            self.machine.run(plugin, "install", "dsh", "--profile", profile)

    def patch(self, *rows, profile="headless"):
        """Write a profile's cordis.patch.yml, or with no profile, the home's."""
        folder = self.home / "profiles" / profile if profile else self.home
        return self.machine.put(folder / "cordis.patch.yml", list(rows))

    def run(self, *steps):
        """One headless turn. Returns the requests: number N shows what step N-1 gave."""
        requests = self.model.follow(*steps)
        self.output = self.machine.run("dsh", "--profile", "headless", "go")
        return requests

    @contextmanager
    def conversation(self):
        """Yields a function that runs one more turn in the profile `sdk`."""
        from deepseek_harness import DeepSeekHarness

        harness = DeepSeekHarness(dsh_home=str(self.home), cwd=str(self.machine.workspace))
        with mock.patch.dict(os.environ, self.machine.env, clear=True):
            harness.start()
        with warnings.catch_warnings(), harness:
            warnings.simplefilter("ignore", ResourceWarning)  # it leaves its pipes open
            session = harness.start_session("one")

            def turn(*steps):
                requests = self.model.follow(*steps)
                session.run("go")
                return requests

            yield turn

    @contextmanager
    def web(self):
        from playwright.sync_api import sync_playwright

        chromium = need("chromium")
        shim = Path(__file__).with_name("dsh_web_shim.cjs")
        log = self.machine.root / "web.log"
        with log.open("w") as output:
            server = subprocess.Popen(
                [BIN / "dsh", "web", "--no-open", "--host", "127.0.0.1", "--port", "0"],
                env=self.machine.env | {"NODE_OPTIONS": f'--require "{shim}"'},
                cwd=self.machine.workspace,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            url = eventually(lambda: re.search(r"http://127\S+", log.read_text()), 90)[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=chromium,
                    env=self.machine.env | {"PATH": os.environ["PATH"]},
                    args=["--disable-quic", "--disable-background-networking"],
                )
                page = browser.new_page(viewport={"width": 1280, "height": 1000}, locale="en-US")
                page.set_default_timeout(60_000)
                page.goto(url)
                yield WebPage(page, self.machine)
        finally:
            server.terminate()
            server.wait(30)


class WebPage:
    def __init__(self, page, machine):
        self.page, self.model = page, machine.model
        for name in ("Continue", "Choose workspace", "Edit path"):
            self.button(name).click()
        page.get_by_role("dialog").get_by_role("textbox").fill(str(machine.workspace))
        page.keyboard.press("Enter")
        page.get_by_role("dialog").get_by_text(machine.workspace.name).first.wait_for()
        self.button("Open").click()
        page.get_by_role("dialog").wait_for(state="hidden")
        page.get_by_role("treeitem", name=machine.workspace.name).first.wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def say(self, text, *steps):
        requests = self.model.follow(*steps)
        self.page.locator("[contenteditable=true]").last.fill(text)
        self.button("Send message").click()
        return requests

    def see(self, text):
        self.page.get_by_text(text).first.wait_for()

    def open_settings(self, plugin):
        self.button("Plugins").click()
        self.page.get_by_text(plugin, exact=True).first.click()

    def back_to_conversation(self):
        self.page.get_by_role("treeitem", name="A conversation").click()
