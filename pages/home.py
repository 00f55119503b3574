from logit_lab.dashboard import navigation
from logit_lab.dashboard.home import show

navigation.require_app("home")
show()
