# Prometheus rules to start from. Every server reports the site's gauges, hence `max`.
groups:
  - name: frenetic
    rules:
      - alert: NoWebServer
        expr: absent(up{job="frenetic"} == 1)
        for: 1m
      - alert: DatabaseUnreachable
        expr: frenetic_database_up == 0
        for: 1m
      - alert: RedisUnreachable
        expr: frenetic_redis_up == 0
        for: 1m
      - alert: ClocksStopped
        expr: max(frenetic_pulse_age_seconds) > 10
        for: 1m
      - alert: JobsLate # look at the worker and beat
        expr: max(frenetic_overdue_deadlines + frenetic_unsettled_matches) > 0
        for: 5m
      - alert: MatchSetAside # the admin lists it
        expr: max(frenetic_matches_set_aside) > 0
      - alert: FaultsWorkedAround # play goes on, and the log has the error
        expr: increase(frenetic_fallbacks_total[10m]) > 0
      - alert: OutboxBehind
        expr: max(frenetic_outbox_backlog) > 100
        for: 15m
      - alert: MovesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(frenetic_move_seconds_bucket[5m]))) > 0.1
        for: 10m
