from logit_lab.dashboard import navigation
from logit_lab.dashboard.lecture import show

navigation.require_app("lecture")
show()
