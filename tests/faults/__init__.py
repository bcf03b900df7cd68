"""Breaks real sites on loopback while scores are entered and pages read, and checks what they promise."""
