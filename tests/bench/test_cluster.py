"""--scheduler, on a Dask cluster that listens on the loopback address alone."""

import socket
import sys

import pytest
from distributed import Client, LocalCluster

from mupq.bench import cluster
from mupq.results import store
from tests.support.results import BENCH, jobs_done, python, start, stored, wait_for

WORKER = """
import asyncio, distributed
async def serve():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", dashboard_address="127.0.0.1:0", dashboard=False,
        nthreads=int(sys.argv[2]), name=sys.argv[3], local_directory=".",
    ) as worker:
        await worker.finished()
asyncio.run(serve())
"""


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def add_worker(scheduler, tmp_path):
    started = []

    def add(name, threads=1, first=""):
        started.append(
            python(first + WORKER, scheduler.scheduler.address, threads, name, cwd=tmp_path)
        )
        return started[-1]

    yield add
    for worker in started:
        worker.kill()
        worker.communicate()
    wait_for(lambda: not scheduler.nthreads())


@pytest.mark.audit
def test_results_equal_a_local_runs_though_a_worker_dies(lithe, scheduler, add_worker, tmp_path):
    words = (*BENCH, "-i", 6, "--prepared", "-j1", "--results")
    doomed = add_worker("doomed")
    with start(*words, tmp_path / "far", "--scheduler", scheduler.scheduler.address) as run:
        try:
            wait_for(lambda: jobs_done(tmp_path / "far") or run.poll() is not None)
            wait_for(lambda: any(scheduler.processing().values()), 30)
            doomed.kill()
            assert jobs_done(tmp_path / "far") < 12
            add_worker("heir", threads=2)
            errors = run.communicate(timeout=300)[1]
        finally:
            run.kill()
    assert run.returncode == 0 and "12 jobs" in errors and "Measuring" not in errors

    assert lithe(*words, "near")[0] == 0
    (far,), (near,) = stored(tmp_path / "far"), stored(tmp_path / "near")
    assert (far.setup, far.flags, far.measurements) == (near.setup, near.flags, near.measurements)


def test_a_worker_of_another_version_is_refused(lithe, scheduler, add_worker):
    add_worker("old", first="from mupq.bench import cluster\ncluster._model_digest = str")
    status, _, errors = lithe(*BENCH, "-i", 1, "--scheduler", scheduler.scheduler.address)
    assert status == 1 and "another version of Lithe" in errors
    assert not store.latest(stored(store.DEFAULT_FOLDER))


def test_no_worker(lithe, scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.2)
    status, _, errors = lithe(*BENCH, "-i", 1, "--scheduler", scheduler.scheduler.address)
    assert status == 1 and "had no worker for 0.2 s" in errors


def test_no_scheduler(lithe, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:  # holds a port, and never listens
        deaf.bind(("127.0.0.1", 0))
        status, _, errors = lithe(*BENCH, "--scheduler", "tcp://{}:{}".format(*deaf.getsockname()))
    assert status == 1 and "cannot reach a Dask scheduler" in errors


def test_without_the_extra(lithe, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "lithe-mldsa[cluster]" in lithe(*BENCH, "--scheduler", "unused")[2]
