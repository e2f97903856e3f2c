"""What the benchmark reports, and the targets."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    meaning: str
    least: float | None = None
    most: float | None = None

    @property
    def target(self) -> str:
        if self.least is not None:
            return f"{self.least:g} or more"
        return "" if self.most is None else f"{self.most:g} or less"

    def is_met_by(self, value: float) -> bool:
        return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)


FIGURES = {
    "vs_job_per_move": Figure("moves a second, over one RQ job for each move", least=5),
    "vs_bare_loop": Figure("moves a second, over the loop with no game", least=0.3),
    "latency_vs_job_per_move": Figure("command to post, over one job for each move", most=1),
    "cpu_vs_fewer_tables": Figure("CPU for a move with ten times the open tables", most=1.2),
    "cpu_vs_first_round": Figure("CPU for a move in round 200, over round 1", most=1.2),
    "table_kb": Figure("Redis memory for an open table, without its log", most=16),
    "old_table_kb": Figure("the same, in round 200", most=16),
    "idle_worker_percent": Figure("an idle worker's share of a core", most=1),
    "worker_ms_median": Figure("worker CPU for a move, median", most=1),
    "worker_ms_mean": Figure("worker CPU for a move, mean"),
    "redis_ms": Figure("Redis CPU to claim and commit a move"),
    "redis_ms_whole_path": Figure("Redis CPU for a lone move, from command to delivery"),
    "one_worker": Figure("moves a second"),
    "two_workers": Figure("moves a second"),
    "job_per_move": Figure("moves a second"),
    "bare_loop": Figure("moves a second"),
    "latency_ms": Figure("command to post"),
    "job_per_move_latency_ms": Figure("command to post"),
}
