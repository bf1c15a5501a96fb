# For docker-compose.yml, where a service's name is its host name.
global:
  # A show lasts minutes, so the usual minute between scrapes would miss most of it.
  scrape_interval: 2s
  evaluation_interval: 2s

rule_files: [rules.yml]

scrape_configs:
  - job_name: swarmstage
    file_sd_configs:
      - files: [targets.yml]
    # The gateways and standbys of the profile `cluster`, which have a name only while they run.
    dns_sd_configs:
      - { names: [gateway-a, gateway-b], type: A, port: 9463 }
      - { names: [state-standby], type: A, port: 9472 }
      - { names: [sequencer-standby], type: A, port: 9474 }
      - { names: [safety-standby], type: A, port: 9475 }
      - { names: [control-standby], type: A, port: 9476 }
    relabel_configs:
      - { source_labels: [__address__], regex: "(.+):\\d+", target_label: service }
      - { source_labels: [__meta_dns_name], regex: "(.+)", target_label: service }
