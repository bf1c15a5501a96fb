apiVersion: 1
datasources:
  - name: Prometheus
    uid: swarmstage-prometheus
    type: prometheus
    access: proxy
    url: $PROMETHEUS_URL
    isDefault: true
    jsonData:
      # The scrape interval, from which Grafana works out $__rate_interval.
      timeInterval: 2s
