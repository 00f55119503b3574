"""Everything between the mathematics and the browser. `docs/architecture.md` is the map."""
