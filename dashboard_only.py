"""The dashboard's script. `streamlit run dashboard_only.py` serves it without live rooms."""

from logit_lab.dashboard import navigation

navigation.run()
