"""The built site, a host for it, and devices that open it. Python takes seconds to start there, so most share one."""

import os
from contextlib import ExitStack, closing

import pytest
from built_site.devices import Device
from built_site.hosting import StaticHost, built_in
from outside import PATIENCE
from playwright.sync_api import expect

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    return built_in(own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own)


@pytest.fixture
def static_host(site):
    with closing(StaticHost(site)) as host:
        yield host


@pytest.fixture
def switch_on(playwright, static_host, tmp_path):
    """Starts the test's own device, which keeps what it stored each time that it is closed."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Device(playwright, tmp_path / "profile", static_host.url)))


@pytest.fixture(scope="session")
def _shared_device(playwright, site, tmp_path_factory):
    with (
        closing(StaticHost(site)) as host,
        closing(Device(playwright, tmp_path_factory.mktemp("profile"), host.url)) as device,
    ):
        yield device, device.open()


@pytest.fixture
def device(_shared_device):
    """A device on which the table is already running. It has the campaigns of earlier tests."""
    device, first = _shared_device
    yield device
    for page in device.context.pages:
        if page != first.page:
            page.close()
    faults, device.faults[:] = device.faults.copy(), []
    assert not faults
    assert [each for each in device.requested if not each.removeprefix("blob:").startswith("http://127.0.0.1:")] == []


@pytest.fixture
def tab(device, _shared_device):
    """The tab that runs the table on the shared device."""
    return _shared_device[1]
