import asyncio

import pytest

from bench.faults.audit import Audit
from bench.faults.kinds import KINDS
from bench.faults.planted import planted
from bench.faults.report import report
from bench.faults.run import Plan, fault_run
from bench.postgres import Cluster


@pytest.mark.timeout(600)
@pytest.mark.usefixtures("postgres")
def test_no_game_is_lost_through_every_kind_of_fault():
    # This seed kills early, so waiting for the dead to be noticed overlaps with the rest.
    plan = Plan(faults=len(KINDS), seed=165, tables=2, outage=0.2)
    # A cluster of its own, since the run stops it.
    with Cluster() as cluster:
        outcome = asyncio.run(fault_run(plan, cluster))
    assert outcome.audit.problems == []
    assert outcome.recoveries.keys() == KINDS.keys()
    assert outcome.audit.whole_games >= 2
    # Two placements and eighteen rounds.
    assert outcome.audit.bot_turns in range(20, 1000, 20)
    assert "| Lost | 0 |" in report(outcome)


@pytest.mark.parametrize(
    ("plant", "kind", "lost", "duplicated"),
    [("ack-before-commit", "disk-full", 1, 0), ("forget-receipts", "raced-repeats", 0, 1)],
)
def test_the_run_finds_a_planted_fault(postgres, plant, kind, lost, duplicated):
    plan = Plan(faults=1, seed=1, kinds=[kind], tables=0, outage=0.2, program=planted(plant))
    audit = asyncio.run(fault_run(plan, postgres)).audit
    assert (audit.lost, audit.duplicated) == (lost, duplicated)
    assert audit.problems


@pytest.mark.parametrize(
    ("output", "problems"),
    [
        ('{"level":"warning","event":"database failed"}', 0),
        ('{"level":"error","event":"write failed"}', 1),
        ("Traceback (most recent call last):", 1),
        ("GET /join/KP7M-X3RD", 1),
    ],
)
def test_the_audit_reads_the_servers_output(output, problems):
    audit = Audit()
    audit.check_output(output, secrets={"KP7M-X3RD"})
    assert len(audit.problems) == problems
