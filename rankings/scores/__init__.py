"""Every write, with the checks and the wording that go with it."""
