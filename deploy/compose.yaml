# Run `docker compose` in the repository's root, whose .env names this file. See docs/deploy.md.
name: cardtable

x-running: &running
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-cardtable: &cardtable
  <<: *running
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file:
    - path: ../.env
      required: false
  environment: &settings
    CARDTABLE_REDIS_URL: redis://:${REDIS_PASSWORD:?put it in .env, as .env.example shows}@redis:6379/0
    CARDTABLE_DATA_DIR: /data
    # Only the other containers can reach it, since the port is not published.
    CARDTABLE_METRICS_HOST: 0.0.0.0
    CARDTABLE_METRICS_PORT: 9757
  # The Matrix login and keys. Every service has it, so that `doctor` and a backup work from a worker.
  volumes: ["data:/data"]
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 10s
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - >-
        import http.client, os, sys;
        link = http.client.HTTPConnection("127.0.0.1", int(os.environ["CARDTABLE_METRICS_PORT"]));
        link.request("GET", "/readyz");
        sys.exit(link.getresponse().status != 200)
    interval: 15s
    timeout: 10s
    start_period: 30s

services:
  redis:
    <<: *running
    image: redis:7.2-alpine
    command: [redis-server, /etc/redis.conf, --dir, /data, --requirepass, "${REDIS_PASSWORD:-}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-}
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 3s
      start_period: 2m

  worker:
    <<: *cardtable
    command: [worker]

  telegram:
    <<: *cardtable
    profiles: [telegram]
    command: [adapter, telegram]

  matrix:
    <<: *cardtable
    profiles: [matrix]
    command: [adapter, matrix]

  irc:
    <<: *cardtable
    profiles: [irc]
    command: [adapter, irc]

  web:
    <<: *cardtable
    profiles: [web]
    command: [adapter, web]
    environment:
      <<: *settings
      CARDTABLE_WEB_HOST: 0.0.0.0
      CARDTABLE_WEB_PORT: 8080
      CARDTABLE_WEB_PROXIES: 1

  caddy:
    <<: *running
    profiles: [web]
    image: caddy:2.8-alpine
    environment:
      CARDTABLE_WEB_URL: ${CARDTABLE_WEB_URL:-}
      CARDTABLE_WEB_UPSTREAM: web:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    ports: ["80:80", "443:443"]

  prometheus:
    <<: *running
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    volumes:
      - ./prometheus/compose.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    <<: *running
    profiles: [monitoring]
    image: grafana/grafana:11.1.0
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/cardtable.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/cardtable.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/cardtable.json:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]

volumes:
  redis:
  data:
  caddy:
  prometheus:
  grafana:
