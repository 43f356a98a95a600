import errno
import json

import numpy as np
import pytest

from lexigrow.errors import OutputError
from lexigrow.files.writing import refuse_existing, replacing, to_json, write_text


def test_a_full_disk_leaves_the_earlier_file_and_no_draft(tmp_path):
    def fill_the_disk():
        with replacing(path) as draft:
            draft.write_text("half")
            raise OSError(errno.ENOSPC, "No space left on device")

    write_text(path := tmp_path / "new" / "a.txt", "earlier")
    with pytest.raises(OutputError, match="No space left"):
        fill_the_disk()
    assert [file.read_text() for file in path.parent.iterdir()] == ["earlier"]


def test_an_earlier_result_and_an_impossible_folder_are_refused(tmp_path):
    write_text(path := tmp_path / "a.txt", "earlier")
    refuse_existing([path], overwrite=True)
    with pytest.raises(OutputError, match="--overwrite"):
        refuse_existing([path], overwrite=False)
    with pytest.raises(OutputError, match="not a folder"):
        refuse_existing([path / "b.txt"], overwrite=True)


def test_what_is_undefined_is_null_in_json():
    value = {1: np.array([0.5, np.nan]), "b": (np.int32(2), float("inf"))}
    assert json.loads(to_json(value)) == {"1": [0.5, None], "b": [2, None]}
