from ui import navigation
from ui.home import show

navigation.require_app()
show()
