"""A drawing on a page. Streamlit's own HTML element drops SVG."""

from collections.abc import Callable

from ui.draw.svg import Markup
from ui.views.components import component
from ui.views.widgets import css_name, listen


def svg_view(key: str, svg: Markup, on_click: Callable[[dict[str, str]], object] | None = None) -> None:
    """A shape with `data-` attributes can be clicked. `on_click` gets them, as `{"hex": "3,4"}` for `data-hex`."""
    key = css_name(key)
    data = {"svg": str(svg), "key": listen(key, on_click) if on_click else None}
    component(__name__, '<div class="drawing"></div>')(key=key, data=data)
