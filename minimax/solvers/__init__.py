"""The methods, each of which gives a Policy, and the choice between them."""
