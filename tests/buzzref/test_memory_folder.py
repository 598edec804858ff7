import sys

import pytest

from buzzref import memory_folder as module
from buzzref.memory_folder import memory_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such a folder")


@pytest.fixture(autouse=True)
def memory(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MEMORY", tmp_path)
    monkeypatch.setattr(module, "LEAST_BYTES", 0)


def test_each_data_folder_finds_its_own_again_and_an_empty_one_is_removed(tmp_path):
    with memory_folder(tmp_path / "a") as first, memory_folder(tmp_path / "b") as other:
        (first / "last-play").touch()
    with memory_folder(tmp_path / "a") as again:
        assert again == first != other and not other.exists()


def test_one_that_others_can_write_to_or_too_little_memory_is_not_used(tmp_path, monkeypatch):
    with memory_folder(tmp_path / "a") as first:
        first.chmod(0o777)
        with memory_folder(tmp_path / "a") as second:
            assert second is None
    monkeypatch.setattr(module, "LEAST_BYTES", 2**60)
    with memory_folder(tmp_path / "a") as folder:
        assert folder is None
