"""Methods for any rules, which they call through the rules."""
