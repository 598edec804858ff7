"""Chromium, as a host and his spectators use it. Screenshots are left in the test's folder."""

from playwright.sync_api import expect

from scripts.measuring.league.visitor import PASSWORD

PHONE, TV = {"width": 320, "height": 640}, {"width": 1920, "height": 1080}
PATIENCE_MS = 60_000


class Tab:
    def __init__(self, context, url, folder, faults):
        self.page, self.url, self._folder, self._faults = context.new_page(), url, folder, faults
        page = self.page
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))

    def another(self, path):
        """With the same login."""
        return Tab(self.page.context, self.url, self._folder, self._faults).go(path)

    def go(self, path):
        self.page.goto(self.url + path)
        return self

    def choose_password(self, key):
        self.go(f"/host/welcome?key={key}").page.get_by_label("Password").fill(PASSWORD)
        return self.press("Save")

    def press(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        return self

    def agree(self, words):
        expect(self.page.locator(".question")).to_contain_text(words)
        return self.press("Yes, save it")

    def form(self, kind, **typed):
        """Opens an entry's form and fills it in."""
        form = self.page.locator(f"#{kind}")
        if form.get_attribute("open") is None:
            form.locator("summary").click()
        for name, value in typed.items():
            box = form.locator(f"[name={name}]")
            if box.evaluate("box => box.tagName") == "SELECT":
                box.select_option(str(value))
            else:
                box.fill(str(value))
        return form

    def card(self, game, *points):
        """A game's form, with the visitors' and the home team's points typed in if they are given."""
        card = self.page.locator(f"form.board:has([name=game][value='{game}'])")
        card.wait_for()
        for box, value in zip(card.locator(".short").all(), points, strict=False):
            box.fill(str(value))
        return card

    def typed_in(self, game):
        return [box.input_value() for box in self.card(game).locator(".short").all()]

    @property
    def refusal(self):
        return self.page.get_by_role("alert").inner_text()

    @property
    def said(self):
        return " ".join(self.page.get_by_role("status").all_inner_texts())

    def shows(self, words, within="main"):
        expect(self.page.locator(within)).to_contain_text(words)
        return self

    def upload(self, form, path):
        form.locator("[name=file]").set_input_files(path)
        return form

    @property
    def fits(self):
        """Nothing sticks out at the side."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def look(self, name, **options):
        assert self.fits, name
        path = self._folder / f"{name}.png"
        self.page.screenshot(path=path, full_page=True, **options)
        return str(path)
