import contextlib

import pytest
from world import World


@pytest.fixture
def twins():
    with contextlib.closing(World()) as world, contextlib.closing(World()) as twin:
        yield world, twin
