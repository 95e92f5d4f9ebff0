"""Prometheus metrics. With several workers, each scrape adds up all of them."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

EVENTS = Counter("photosynthesis_events", "Events committed to tables' logs.")
REFUSALS = Counter("photosynthesis_refusals", "Refusals, by code.", ["code"])
REQUESTS = Counter("photosynthesis_requests", "HTTP requests.", ["route", "status"])
BOT_FALLBACKS = Counter("photosynthesis_bot_fallbacks", "Bot turns that crashed or overran.")
BACKUP_FAILURES = Counter("photosynthesis_backup_failures", "Daily backups that failed.")
LAST_BACKUP = Gauge(
    "photosynthesis_last_backup_timestamp_seconds",
    "When the latest daily backup was made.",
    multiprocess_mode="livemostrecent",
)
COMMIT_SECONDS = Histogram("photosynthesis_commit_seconds", "Time to commit a batch of events.")
SOCKETS = Gauge("photosynthesis_sockets", "Open sockets.", multiprocess_mode="livesum")
TABLES = Gauge("photosynthesis_tables_in_memory", "Tables in memory.", multiprocess_mode="livesum")


def forget_process(pid: int) -> None:
    """A dead worker's counts stay, but its sockets and tables are gone."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def render() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
