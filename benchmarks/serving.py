"""The server's speed, and its soundness under twenty clients: python -m benchmarks.serving [SECONDS]"""

import os
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil

from benchmarks.data import data_folder
from benchmarks.measure import PROGRAM, process

SAMPLES = (
    "records/synthea-bundles",
    "records/mcode",
    "records/epic",
    "casebook/uk-breast/records",
    "casebook/us-colon/records",
)
VIEWS = ("report", "report?focus=interventions", "brief", "referral")
CLIENTS = 20


@dataclass
class Load:
    milliseconds: list[float] = field(default_factory=list)
    errors: int = 0
    mixed_up: int = 0  # not, byte for byte, what the same request gave when it was alone


def timed(client: httpx.Client, path: str) -> tuple[float, httpx.Response]:
    began = time.perf_counter()
    response = client.get(path)
    return (time.perf_counter() - began) * 1000, response


def summary(milliseconds: list[float]) -> str:
    p95 = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    return (
        f"{len(milliseconds)} requests, median {statistics.median(milliseconds):.0f} ms, 95th percentile {p95:.0f} ms"
    )


def alone(client: httpx.Client) -> dict[str, bytes]:
    """Time one client, and keep what each request should give."""
    ids = [patient["id"] for patient in client.get("/api/patients").raise_for_status().json()]
    base = {id: f"/api/patients/{quote(id, safe='')}" for id in ids}
    print(f"{len(ids)} stored patients")
    print("first view of each patient:", summary([timed(client, f"{base[id]}/report")[0] for id in ids]))
    chosen = random.Random(1).choices(ids, k=300)
    print("a report of a patient at random:", summary([timed(client, f"{base[id]}/report")[0] for id in chosen]))
    expected = {}
    for id in ids:
        for view in VIEWS:
            response = client.get(f"{base[id]}/{view}").raise_for_status()
            if response.json()["patient"]["id"] != id:
                sys.exit("a response was about another patient")
            expected[f"{base[id]}/{view}"] = response.content
    return expected


def keep_asking(client: httpx.Client, expected: dict[str, bytes], until: float, seed: int) -> Load:
    load, choose, paths = Load(), random.Random(seed).choice, list(expected)
    while time.monotonic() < until:
        path = choose(paths)
        try:
            milliseconds, response = timed(client, path)
            response.raise_for_status()
        except httpx.HTTPError:
            load.errors += 1
        else:
            load.milliseconds.append(milliseconds)
            load.mixed_up += response.content != expected[path]
    return load


def together(client: httpx.Client, expected: dict[str, bytes], server: psutil.Process, seconds: float) -> None:
    until, megabytes = time.monotonic() + seconds, []
    with ThreadPoolExecutor(CLIENTS) as pool:
        running = [pool.submit(keep_asking, client, expected, until, seed) for seed in range(CLIENTS)]
        while time.monotonic() < until:
            time.sleep(seconds / 60)
            megabytes.append(server.memory_info().rss / 2**20)
    loads = [each.result() for each in running]
    errors, mixed_up = sum(load.errors for load in loads), sum(load.mixed_up for load in loads)
    print(f"{CLIENTS} clients for {seconds:.0f} s:", summary([each for load in loads for each in load.milliseconds]))
    print(f"{errors} errors, {mixed_up} mixed up")
    half = len(megabytes) // 2
    print(
        f"peak memory: {max(megabytes[:half]):.0f} MB in the first half, {max(megabytes[half:]):.0f} MB in the second"
    )
    if errors or mixed_up:
        sys.exit(1)


def main(seconds: float) -> None:
    with tempfile.TemporaryDirectory() as work:
        store, token = Path(work, "store.db"), secrets.token_hex()
        process(PROGRAM, "ingest", *(data_folder() / name for name in SAMPLES), "--store", store, "--neural", "off")
        command = [PROGRAM, "serve", "--port", "0", "--store", str(store), "--audit", f"{work}/audit.jsonl"]
        environment = {**os.environ, "CHRONICLE_TOKEN": token}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                assert server.stdout
                address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
                headers = {"Authorization": f"Bearer {token}"}
                with httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as client:
                    together(client, alone(client), psutil.Process(server.pid), seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 60)
