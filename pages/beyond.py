from logit_lab.dashboard import navigation
from logit_lab.dashboard.screen import show_page

navigation.require_app("beyond")
show_page("beyond")
