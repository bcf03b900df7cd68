"""What is written down beside each stored site, and the command that prints it."""

REBUILT = ("snapshot", "publication", "stalemark", "tuning", "heartbeat")
COMMANDS = {
    "rows.json": ("dumpdata", "rankings", "auth.user", *(f"--exclude=rankings.{model}" for model in REBUILT)),
    "rankings.csv": ("export_rankings", "metro"),
}
