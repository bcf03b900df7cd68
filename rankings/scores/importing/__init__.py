"""Files into a league: read, plan, apply, undo. A plan writes nothing, so it is also the preview."""
