from logit_lab.dashboard import navigation
from logit_lab.dashboard.your_data.page import show

navigation.require_app("your_data")
show()
