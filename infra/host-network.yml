# Linux only. Puts the services that listen for UDP on the host's own network, where they see each sender's real
# address, hear broadcasts, and can move to any port while running:
#   docker compose -f docker-compose.yml -f infra/host-network.yml up -d

x-on-host: &on-host
  network_mode: host
  ports: !reset []
  environment: &environment
    SWARMSTAGE_NATS: nats://127.0.0.1:4222,nats://127.0.0.1:4223,nats://127.0.0.1:4224
    # The host's address on Docker's own bridge, which the other containers can reach and the venue has no route to.
    SWARMSTAGE_OPS_HOST: ${DOCKER_BRIDGE_ADDRESS:-172.17.0.1}

services:
  ingest: *on-host
  sequencer: *on-host
  # On the bridge, the gateway could not resolve the name under which it offers its files.
  control: *on-host
  sequencer-standby: *on-host
  control-standby: *on-host
  viewer-gateway:
    <<: *on-host
    ports: !reset []
    environment:
      <<: *environment
      SWARMSTAGE_HOST: ${PUBLISH_ADDRESS:-0.0.0.0}

  # On loopback only, for those.
  nats:
    ports: ["127.0.0.1:4222:4222"]
  nats-2:
    ports: ["127.0.0.1:4223:4222"]
  nats-3:
    ports: ["127.0.0.1:4224:4222"]

  prometheus:
    extra_hosts:
      ingest: ${DOCKER_BRIDGE_ADDRESS:-172.17.0.1}
      sequencer: ${DOCKER_BRIDGE_ADDRESS:-172.17.0.1}
      control: ${DOCKER_BRIDGE_ADDRESS:-172.17.0.1}
      viewer-gateway: ${DOCKER_BRIDGE_ADDRESS:-172.17.0.1}
