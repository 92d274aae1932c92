"""A forecast ends when it is no longer wanted, or can no longer be played."""

import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx2
import pytest
from outside import PATIENCE

import tenfoot
from tenfoot.forecast.batches import fill
from tenfoot.forecast.samples import Sample
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.simulation import Simulation

ENDLESS = {"monsters": ["50 smile slimes hp=99999 damage=0"], "fights": 100_000}


def test_one_that_is_abandoned_makes_way_for_the_next(server):
    with pytest.raises(httpx2.TimeoutException):
        server.client.post("/api/forecast", json=ENDLESS, headers=server.referee.headers, timeout=1)
    assert server.referee.post("/api/forecast", {"monsters": ["mint jelly"], "fights": 5}).status_code == 200


@pytest.mark.slow
def test_ctrl_c_stops_the_server_under_one(launched_server):
    server = launched_server
    with ThreadPoolExecutor() as aside:
        asked = aside.submit(server.referee.post, "/api/forecast", ENDLESS)
        while server.referee.post("/api/forecast", {"monsters": ["mint jelly"], "fights": 1}).status_code != 429:
            assert not asked.done() or asked.result(PATIENCE).status_code == 429
            asked = aside.submit(server.referee.post, "/api/forecast", ENDLESS) if asked.done() else asked
        server.process.send_signal(signal.SIGINT)
        assert "called off" in asked.result(PATIENCE).text
    assert server.process.communicate(timeout=PATIENCE)[0] == ""


def test_one_whose_worker_is_killed_says_so(campaign):
    with campaign.look() as state:
        simulation = Simulation(Scenario.of(state.world, ["mint jelly"]))
    going = fill(Sample.empty(1), [simulation], 1, fights=1_000_000, called_off=Event())
    next(going)
    for worker in multiprocessing.active_children():
        worker.kill()
    with pytest.raises(tenfoot.TenfootError, match="has been stopped"):
        list(going)
