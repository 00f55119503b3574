from logit_lab.dashboard import navigation
from logit_lab.dashboard.screen import show_page

navigation.require_app("loss_comparison")
show_page("loss_comparison")
