"""What /metrics reports. The counts are plain integers, because a step cannot afford a lock."""

from collections import Counter
from collections.abc import Iterator, Sized

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector


class Metrics(Collector):
    def __init__(self) -> None:
        self.connections: Sized = ()
        self.rooms: Sized = ()
        self.steps = 0
        self.refusals: Counter[str] = Counter()
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self.lag = Histogram(
            "mouserace_event_loop_lag_seconds",
            "How late a regular timer fired",
            buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1),
            registry=self._registry,
        )

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("mouserace_connections", "Open connections", len(self.connections))
        yield GaugeMetricFamily("mouserace_rooms", "Open rooms", len(self.rooms))
        yield CounterMetricFamily("mouserace_steps", "Steps received", self.steps)
        refusals = CounterMetricFamily("mouserace_refusals", "Refusals sent", labels=["code"])
        for code, count in self.refusals.items():
            refusals.add_metric([code], count)
        yield refusals

    def page(self) -> str:
        return generate_latest(self._registry).decode()
