# For the Prometheus of compose.yaml. Adapters are scraped too, so that it can see that no worker is left.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: cardtable
    dns_sd_configs:
      - names: [worker, telegram, matrix, irc, web]
        type: A
        port: 9757
