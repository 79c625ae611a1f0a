"""Policy → networkx tree → diagram and files."""
