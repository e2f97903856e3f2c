apiVersion: 1
providers:
  - name: cardtable
    type: file
    options:
      path: /etc/grafana/dashboards
