"""``python -m lexigrow``."""

from lexigrow.cli import main

if __name__ == "__main__":
    main()
