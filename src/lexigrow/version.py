"""The version of lexigrow."""

__version__ = "0.1.0"
