# Two replicas behind HAProxy, watched by Prometheus and Grafana. Every port is
# published on loopback only.
#
#   export WITS_TOKEN=$(openssl rand -hex 32)
#   docker compose -f deploy/compose.yaml up --build
name: wits

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  command: [/pack, --token-file, /run/secrets/token]
  volumes:
    - ${WITS_PACK:-../examples/riot}:/pack:ro
  secrets: [token]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 25s # Longer than the drain.
  restart: unless-stopped

services:
  wits-1: *replica
  wits-2: *replica

  haproxy:
    image: haproxy:2.6
    environment:
      WITS_LISTEN: 0.0.0.0:50051
      WITS_FOLLOW_DNS: "1"
      WITS_REPLICA_1: wits-1:50051
      WITS_ADMIN_PORT_1: "8080"
      WITS_REPLICA_2: wits-2:50051
      WITS_ADMIN_PORT_2: "8080"
    volumes:
      - ./haproxy:/usr/local/etc/haproxy:ro
    ports: ["127.0.0.1:50051:50051"]
    depends_on:
      wits-1: {condition: service_healthy}
      wits-2: {condition: service_healthy}
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v2.42.0
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:11.2.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true" # As a viewer.
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/wits.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
    restart: unless-stopped

secrets:
  token:
    environment: WITS_TOKEN

volumes:
  metrics:
