"""The views, which choose what to show of a strategy, and the words and colours they share."""
