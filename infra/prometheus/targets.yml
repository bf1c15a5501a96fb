# Each service's name and ops port. Both scrape configurations read this list.
- targets:
    - ingest:9461
    - state:9462
    - viewer-gateway:9463
    - sequencer:9464
    - safety:9465
    - control:9466
    - simulator:9467
