"""Logit Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from ui import navigation

st.set_page_config(page_icon=navigation.icon(), layout="wide", initial_sidebar_state="collapsed")
navigation.run()
