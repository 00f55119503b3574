"""The least that a Streamlit app can do: one slider, and its value as proof of the rerun."""

import streamlit as st

st.text(st.slider("Value", 0, 100, 50))
