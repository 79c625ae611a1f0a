"""The command line: parsing and printing."""

from minimax.cli.app import main

__all__ = ["main"]
