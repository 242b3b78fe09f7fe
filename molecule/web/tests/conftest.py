"""Every web server passes this scenario, but for the files that are named after one."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.catalog import WEB_SERVERS


@pytest.fixture(scope="module")
def big(node):
    return node.put_random("big.iso", 40)


@pytest.fixture(scope="module")
def descriptor(node):
    return WEB_SERVERS[node.server]


@pytest.fixture
def other(node):
    return next(name for name in WEB_SERVERS if name != node.server)
