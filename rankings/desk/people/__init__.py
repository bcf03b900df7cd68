"""Accounts, invitations and who has access."""
