"""Running the ASL page without a browser."""

from html import unescape
from pathlib import Path

from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]


def page(tab=None, state=None, **query):
    app = AppTest.from_file(ROOT / "ui" / "app.py", default_timeout=60)
    app.query_params.update(query)
    for key, value in ({"tab": tab} if tab else {}).items() | (state or {}).items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    return app


def words(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()
