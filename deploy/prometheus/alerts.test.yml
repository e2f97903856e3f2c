# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: A healthy installation raises nothing
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_workers', values: 2x20}
      - {series: 'cardtable_oldest_command_seconds', values: 0 30 0x18}
      - {series: 'cardtable_timer_lag_seconds', values: 0.2x20}
      - {series: 'cardtable_failures_total', values: 3x20}
      - {series: 'cardtable_parked_tables', values: 0x20}
      - {series: 'cardtable_redis_durable', values: 1x20}
      - {series: 'cardtable_redis_memory_bytes', values: 900x20}
      - {series: 'cardtable_redis_memory_limit_bytes', values: 0x20}
      - {series: 'cardtable_platform_away_seconds{platform="terminal"}', values: 900x20}
      - {series: 'cardtable_platform_away_seconds{platform="retired"}', values: 700000x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: []
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []

  - name: Nothing answers
    interval: 1m
    input_series:
      - {series: 'up', values: 0x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="CardtableSilent"}', value: 1}

  - name: Redis is down only if no process reaches it
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up{instance="a"}', values: 0x20}
      - {series: 'cardtable_redis_up{instance="b"}', values: 1x5 0x15}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 8m
        exp_samples:
          - {labels: '{alertname="CardtableRedisDown"}', value: 1}

  - name: The workers are gone
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_workers', values: 0x20}
      - {series: 'cardtable_oldest_command_seconds', values: 10+60x20}
      - {series: 'cardtable_timer_lag_seconds', values: 10+60x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="CardtableNoWorkers"}', value: 1}
          - {labels: '{alertname="CardtableCommandsWaiting"}', value: 1}
          - {labels: '{alertname="CardtableTimersLate"}', value: 1}

  - name: One platform is away and another is slow
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_platform_up{platform="irc"}', values: 0x20}
      - {series: 'cardtable_platform_away_seconds{platform="irc"}', values: 0+60x20}
      - {series: 'cardtable_platform_delivery_lag_seconds{platform="irc"}', values: 90+60x20}
      - {series: 'cardtable_platform_up{platform="matrix"}', values: 1x20}
      - {series: 'cardtable_platform_away_seconds{platform="matrix"}', values: 0x20}
      - {series: 'cardtable_platform_delivery_lag_seconds{platform="matrix"}', values: 90x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples: []
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 7m
        exp_samples:
          - {labels: '{alertname="CardtablePlatformAway", platform="irc"}', value: 1}
          - {labels: '{alertname="CardtableDeliverySlow", platform="matrix"}', value: 1}

  - name: A command fails and a table is parked
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_failures_total', values: 0 1x19}
      - {series: 'cardtable_parked_tables', values: 1x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="CardtableCommandFailed"}', value: 1}
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="CardtableTablesParked"}', value: 1}

  - name: Redis is at risk
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_redis_durable', values: 0x20}
      - {series: 'cardtable_redis_memory_bytes', values: 900x20}
      - {series: 'cardtable_redis_memory_limit_bytes', values: 1000x20}
    promql_expr_test:
      - expr: count by (alertname, platform) (ALERTS{alertstate="firing"})
        eval_time: 6m
        exp_samples:
          - {labels: '{alertname="CardtableRedisNotDurable"}', value: 1}
          - {labels: '{alertname="CardtableRedisNearlyFull"}', value: 1}

  - name: A Redis that is full is named, and the workers and adapters are not blamed
    interval: 1m
    input_series:
      - {series: 'cardtable_redis_up', values: 1x20}
      - {series: 'cardtable_redis_write_fault{cause="full"}', values: 1x20}
      - {series: 'cardtable_redis_write_fault{cause="disk"}', values: 0x20}
      - {series: 'cardtable_workers', values: 0x20}
      - {series: 'cardtable_oldest_command_seconds', values: 10+60x20}
      - {series: 'cardtable_timer_lag_seconds', values: 10+60x20}
      - {series: 'cardtable_platform_away_seconds{platform="irc"}', values: 0+60x20}
    promql_expr_test:
      - expr: count by (alertname, cause) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="CardtableRedisRefusesWrites", cause="full"}', value: 1}
