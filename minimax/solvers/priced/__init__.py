"""Fast methods for the ready-made splits ``HigherLower`` and ``Threshold`` with a ``Price``."""
