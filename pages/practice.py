from logit_lab.dashboard import navigation
from logit_lab.dashboard.practice import show

navigation.require_app("practice")
show()
