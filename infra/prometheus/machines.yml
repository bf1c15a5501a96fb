# For three machines. Write their addresses here, and run it on the third.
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
      - { source_labels: [__address__], regex: ".+:(\\d+)", target_label: __address__, replacement: "10.0.0.1:$1" }
      - { target_label: machine, replacement: a }

  - job_name: swarmstage-b
    file_sd_configs:
      - files: [targets.yml]
    relabel_configs:
      - { source_labels: [__address__], regex: "simulator:.+", action: drop }
      - { source_labels: [__address__], regex: "(.+):\\d+", target_label: service }
      - { source_labels: [__address__], regex: ".+:(\\d+)", target_label: __address__, replacement: "10.0.0.2:$1" }
      - { target_label: machine, replacement: b }
      - { target_label: job, replacement: swarmstage }
