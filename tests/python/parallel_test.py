"""recto_ocr: threads, signals, processes and a cluster."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from package import need_module, raises, recto_ocr
from programs import HANG_SECONDS, SOURCE, draw, drawn, files_under, recto, same

TEXTS = [f"Gate {number}" for number in range(20, 44)]
TYPED_PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>> endobj
4 0 obj <</Length 12>> stream
0 0 9 9 re f
endstream endobj
trailer <</Root 1 0 R/Size 5>>
"""


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_threads_share_an_engine():
    engine = recto_ocr.Engine(threads=2)
    with ThreadPoolExecutor(4) as pool:
        same([each.text.strip() for each in pool.map(engine.read, map(drawn, TEXTS))], TEXTS)


def test_other_threads_run_during_a_read_and_ctrl_c_stops_it():
    """The page's renderer never ends, so only a thread that runs meanwhile can end the read."""
    Path("pdftoppm").write_text("#!/bin/sh\necho $$ >id; mv id started; exec sleep 1000\n")
    os.chmod("pdftoppm", 0o755)

    def interrupt():
        wait_until(Path("started").exists)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    engine = recto_ocr.Engine()
    path = os.environ["PATH"]
    os.environ["PATH"] = f"{os.getcwd()}:{path}"
    try:
        threading.Thread(target=interrupt, daemon=True).start()
        with raises(KeyboardInterrupt):
            engine.read(TYPED_PDF, timeout=HANG_SECONDS)
    finally:
        os.environ["PATH"] = path
    renderer = Path("started").read_text().strip()
    wait_until(lambda: subprocess.run(["sh", "-c", f"kill -0 {renderer} 2>&-"]).returncode != 0)
    same(engine.read(drawn("harbour")).text, "harbour\n")


def test_an_engine_is_unpickled_once_with_its_settings():
    engine = recto_ocr.Engine(whitelist="0123456789", user_words=["47"], threads=1)
    copy = pickle.loads(pickle.dumps(engine))
    assert copy == engine and copy is pickle.loads(pickle.dumps(engine))
    assert "47" in (text := copy.read(drawn("Gate 47")).text) and "Gate" not in text, text


def test_an_engine_that_has_threads_survives_fork():
    engine = pickle.loads(pickle.dumps(recto_ocr.Engine(threads=3)))  # The one that workers find.
    paths = [draw(f"{text}.png", text) for text in TEXTS[:6]]
    engine.read(paths[0])
    with multiprocessing.get_context("fork").Pool(2) as pool:
        documents = pool.map_async(engine.read, paths).get(HANG_SECONDS)
    same([each.text.strip() for each in documents], TEXTS[:6])


def test_a_cluster_that_loses_a_worker_writes_what_the_command_does():
    distributed = need_module("distributed")
    for number, text in enumerate(TEXTS):
        draw(f"in/{number % 3}/{number}.tif", *[text] * (1 + number % 4))
    draw("in/a.png", "first")
    draw("in/a.jpg", "second")
    drawn("third").save("in/b.pdf", resolution=300)
    recto("in", "--output-dir", "expected", "-f", "txt", "-f", "pdf")

    # A worker that is about to put its fifth file in place is killed there, once.
    preload = f"""
import os, signal
calls = []
def replace(source, target, replace=os.replace):
    calls.append(target)
    if len(calls) == 5 and not os.path.exists({os.path.abspath("killed")!r}):
        os.mkdir({os.path.abspath("killed")!r})
        os.kill(os.getpid(), signal.SIGKILL)
    replace(source, target)
os.replace = replace
"""
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", host="127.0.0.1",
                                  dashboard_address="127.0.0.1:0") as cluster:
        address = cluster.scheduler_address
        workers = [subprocess.Popen([sys.executable, "-m", "distributed.cli.dask_worker", address,
                                     "--no-nanny", "--no-dashboard", "--nthreads", "1", "--host",
                                     "127.0.0.1", "--local-directory", "dask", "--preload",
                                     preload], stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            wait_until(lambda: len(cluster.scheduler.workers) == 2)
            result = subprocess.run([sys.executable, SOURCE / "examples/dask_archive.py", "in",
                                     "out", "--scheduler", address], stdout=subprocess.PIPE,
                                    text=True, timeout=HANG_SECONDS)
            same({worker.poll() for worker in workers}, {None, -signal.SIGKILL})
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    same((result.returncode, result.stdout), (0, "27 files done, 0 failed\n"))
    assert files_under("out") == files_under("expected")
