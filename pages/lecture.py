from ui import navigation
from ui.lecture import show

navigation.require_app()
show()
