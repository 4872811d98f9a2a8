"""A player's hands on the battle in Chromium."""

from playwright.sync_api import expect

from tests.support.browser import settled

_TO_SCREEN = """(board, [x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
  return [at.x, at.y];
}"""
_BOARD_PX = 600


class Hands:
    """Places are in base widths, on a table of this size."""

    def __init__(self, page, size=15):
        self.page, self.size = page, size

    def says(self, text):
        expect(self.page.locator(".headline")).to_contain_text(text)

    def told(self, text):
        expect(self.page.locator(".happened")).to_contain_text(text)

    def press(self, label):
        self._push(self.page.get_by_role("button", name=label).last)

    def give_die(self, face, die=0):
        self._push(self.page.locator(f".st-key-dba-die-{die}").get_by_role("button", name=str(face), exact=True))

    def _push(self, button):
        drawing = self.page.evaluate("window.planner.drawing")
        button.click()
        self.page.wait_for_function("(before) => window.planner.drawing !== before", arg=drawing)
        settled(self.page)

    def centre(self, part):
        x, y = (float(self.page.locator(f'[data-part="{part}"]').get_attribute(f"data-{axis}")) for axis in "xy")
        return x * self.size / _BOARD_PX, self.size - y * self.size / _BOARD_PX

    def on_screen(self, point):
        scale = _BOARD_PX / self.size
        return self.page.locator(".board").evaluate(_TO_SCREEN, [point[0] * scale, _BOARD_PX - point[1] * scale])

    def click(self, part):
        self.page.mouse.click(*self.on_screen(self.centre(part)))
        settled(self.page)

    def drag(self, part, east, north, while_held=None):
        x, y = self.centre(part)
        self.pull(self.on_screen((x, y)), self.on_screen((x + east, y + north)), while_held)

    def pull(self, start, end, while_held=None):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        if while_held:
            while_held()
        self.page.mouse.up()
        settled(self.page)
