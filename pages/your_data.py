from ui import navigation
from ui.your_data import show

navigation.require_app()
show()
