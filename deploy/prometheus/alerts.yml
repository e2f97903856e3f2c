# Every process reports the whole installation, so the rules take the maximum or minimum and never a sum.
# While Redis refuses writes, workers and adapters cannot report in, so the rules about them hold back.
groups:
  - name: cardtable
    rules:
      - alert: CardtableSilent
        expr: absent(cardtable_redis_up)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No cardtable process answers. Start the service, and check CARDTABLE_METRICS_PORT."

      - alert: CardtableRedisDown
        expr: max(cardtable_redis_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Redis does not answer. Play waits until it is back."

      - alert: CardtableRedisRefusesWrites
        expr: max by (cause) (cardtable_redis_write_fault) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Play is stopped, since Redis refuses writes: {{ $labels.cause }}. `cardtable status` says what to do."

      - alert: CardtableRedisEmptied
        expr: min(cardtable_emptied_age_seconds) < 3600
        labels: {severity: critical}
        annotations:
          summary: "Redis is empty, and it held games. `cardtable restore` brings a backup back."

      - alert: CardtableRedisRewound
        expr: min(cardtable_rewind_age_seconds) < 3600
        labels: {severity: warning}
        annotations:
          summary: "Redis went back in time, by a restore or a failover. Each open table has told its chat."

      - alert: CardtableNoWorkers
        expr: max(cardtable_workers) == 0 unless on () max(cardtable_redis_write_fault) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No worker is running, so nothing moves."

      - alert: CardtableCommandsWaiting
        expr: max(cardtable_oldest_command_seconds) > 5 unless on () max(cardtable_redis_write_fault) == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Commands wait over 5 seconds. `cardtable status` says whether more workers would help."

      - alert: CardtableTimersLate
        expr: max(cardtable_timer_lag_seconds) > 5 unless on () max(cardtable_redis_write_fault) == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Timers fire over 5 seconds late. See `cardtable status`."

      # After a week the platform is taken to be retired.
      - alert: CardtablePlatformAway
        expr: >-
          min by (platform) (cardtable_platform_away_seconds{platform!~"terminal.*"}) > 300 < 7 * 86400
          unless on () max(cardtable_redis_write_fault) == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.platform }} has been away for over 5 minutes. See its adapter's log."

      - alert: CardtableDeliverySlow
        expr: >-
          max by (platform) (cardtable_platform_delivery_lag_seconds * cardtable_platform_up) > 60
          unless on () max(cardtable_redis_write_fault) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Posts to {{ $labels.platform }} wait over a minute, for flood limits or errors."

      - alert: CardtableCommandFailed
        expr: max(increase(cardtable_failures_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A command failed. `cardtable tables aside` lists it."

      - alert: CardtableTablesParked
        expr: max(max_over_time(cardtable_parked_tables[1m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Some tables need a newer release or a missing game, or are damaged. A worker's log says which."

      - alert: CardtableRedisNotDurable
        expr: min(cardtable_redis_durable) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Redis could lose games. `cardtable doctor` says why."

      - alert: CardtableRedisNearlyFull
        expr: max(cardtable_redis_memory_bytes / (cardtable_redis_memory_limit_bytes > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Redis has used over 80% of maxmemory. At 100% play stops. `cardtable prune` frees some."
