"""Logit Lab. Start it with `streamlit run app.py`."""

from logit_lab.dashboard import navigation

navigation.run()
