"""Guard, stage and publish a sync's changes, whichever method fetched them."""
