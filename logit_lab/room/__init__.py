"""Live rooms: the store, the routes and the student's page. `docs/rooms.md` is the manual."""
