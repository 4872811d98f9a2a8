"""Running a page without a browser."""

from functools import cache
from html import unescape

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from planner.saved_work import Step, WorkFolder
from ui.views.address import Address
from ui.views.tab import Action

# Each AppTest searches all installed packages for components, which takes longer than drawing most pages.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)

_PACKAGES = {"asl": "asl", "plan": "asl", "dba": "dba", "oim": "oim"}


def open_page(name, kept=None, **query):
    """The page at an address. With `kept`, such as the open tab, it is saved work that the page resumes."""
    script = f"from ui.views.{_PACKAGES[name]}.page import show_{name}; show_{name}()"
    app = AppTest.from_string(script, default_timeout=60)
    if kept:
        query = {"work": str(WorkFolder(name).save(Step(address=Address(query).lists, kept=kept), None).ticket)}
    app.query_params.update(query)
    return app.run()


def work_of(app):
    return app.session_state["browser-tab"].work


def words(app):
    """All the text on the page, with the messages that the browser puts beside refused fields."""
    assert not app.exception
    return " ".join([*(unescape(element.proto.body) for element in app.get("html")), *work_of(app).refused.values()])


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def open_menu(app, name):
    """Open or Save, in the bar."""
    return send(app, f"menu-{name}", True)


def send(app, key, value):
    """What one of our own components sends: a click on a map, a move of a piece, or a table's rows."""
    app.session_state["browser-tab"].push(Action(key, value))
    return app.run()
