import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[*HealthCheck],
)
settings.load_profile("seeded")

REAL_DATA = os.environ.get("LEXIGROW_DATA")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets; tests that ask for it are skipped without one."""
    if not REAL_DATA or not Path(REAL_DATA, "childes").is_dir():
        pytest.skip("LEXIGROW_DATA does not name a folder with the real data sets")
    return Path(REAL_DATA).resolve()


@pytest.fixture(scope="session")
def expected(data):
    """The folder of other programs' results, beside the data sets."""
    if not (data.parent / "expected").is_dir():
        pytest.skip("there is no 'expected' folder beside LEXIGROW_DATA")
    return data.parent / "expected"
