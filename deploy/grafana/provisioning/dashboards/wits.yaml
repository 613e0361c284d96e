apiVersion: 1
providers:
  - name: wits
    type: file
    options:
      path: /etc/grafana/dashboards
