"""The Streamlit script that `planner ui` serves."""

import streamlit as st

from ui.views.asl.page import show_asl
from ui.views.text import page_style

st.set_page_config(page_title="Wargame Planner", page_icon="🎲", layout="wide")
page_style()
st.navigation([st.Page(show_asl, title="Advanced Squad Leader", url_path="asl", default=True)], position="top").run()
