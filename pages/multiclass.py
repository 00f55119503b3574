from ui import navigation
from ui.screen import show_page

navigation.require_app()
show_page("multiclass")
