from concurrent.futures import ThreadPoolExecutor

import pytest

from nlu.cache import built


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKEDBEFORE_CACHE", str(tmp_path))


def test_an_interrupted_build_is_redone_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built("thing", "a thing", interrupted)
    folder = built("thing", "a thing", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[a-z]*")] == ["whole"]


def test_concurrent_first_starts_build_once():
    builds = []
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: built("thing", "a thing", builds.append), range(4)))
    assert folders == set(builds)
    assert len(builds) == 1
