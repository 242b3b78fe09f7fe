import pytest
from lab import fleet
from lab.upstream import Upstream


@pytest.fixture(scope="module")
def origin(member):
    return member(fleet.container("origin"))


@pytest.fixture(scope="module")
def edge(member):
    return member(fleet.container("edge"))


@pytest.fixture(scope="module")
def upstream(origin):
    return Upstream(origin.lab)
