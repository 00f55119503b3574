"""Logit Lab. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from logit_lab.dashboard import server

app = st.App(Path(__file__).resolve().with_name("dashboard_only.py"), **server.with_rooms())
