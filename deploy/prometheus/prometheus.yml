# For a Prometheus on the same machine as `cardtable serve` or the systemd units.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: cardtable
    static_configs:
      - targets: ["127.0.0.1:9757"]
