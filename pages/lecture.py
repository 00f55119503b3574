from ui import navigation
from ui.lecture.screen import show

navigation.require_app()
show()
