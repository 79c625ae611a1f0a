"""Games from tests, in which a state is the set of the secrets that are still possible."""
