"""The pictures that matplotlib draws. It is imported only when one is drawn."""
