"""What one web process counts for Prometheus. `docs/hosts/deployment.md` says what each means."""

from prometheus_client import Counter, Gauge, Histogram

MOVE_SECONDS = Histogram(
    "frenetic_move_seconds",
    "Time from an order's arrival to its commit.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
SOCKETS = Gauge("frenetic_sockets", "Sockets open on this server.", ["kind"])
CUT_OFF = Counter("frenetic_sockets_cut_off", "Sockets closed for passing a limit.", ["why"])
FALLBACKS = Counter("frenetic_fallbacks", "Faults that this server worked around.", ["why"])
WAITING = Gauge("frenetic_requests_waiting", "Requests waiting for their turn.", ["lane"])
TURNED_AWAY = Counter("frenetic_requests_turned_away", "Requests that waited in vain.", ["lane"])
