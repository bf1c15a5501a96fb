apiVersion: 1
providers:
  - name: swarmstage
    type: file
    options:
      path: $GF_PATHS_PROVISIONING/dashboards
