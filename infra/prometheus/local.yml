# For `swarmstage start` on this machine: prometheus.yml, with loopback for every host.
global:
  # A show lasts minutes, so the usual minute between scrapes would miss most of it.
  scrape_interval: 2s
  evaluation_interval: 2s

rule_files: [rules.yml]

scrape_configs:
  - job_name: swarmstage
    file_sd_configs:
      - files: [targets.yml]
    relabel_configs:
      - { source_labels: [__address__], regex: "(.+):\\d+", target_label: service }
      - { source_labels: [__address__], regex: ".+:(\\d+)", target_label: __address__, replacement: "127.0.0.1:$1" }
