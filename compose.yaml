# Three nodes to try, at http://localhost:8081 to 8083. Only this machine can reach them.
# Start them with: PASSWORD=some-long-word docker compose up --build

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    s3: { condition: service_started }

x-settings: &settings
  TICKWRIGHT_DATABASE_URL: postgres://tickwright:${PASSWORD:?set PASSWORD to 8 or more letters and digits}@postgres/tickwright
  TICKWRIGHT_REDIS_URL: redis://redis
  TICKWRIGHT_STORAGE_URL: s3://tickwright
  TICKWRIGHT_DRAIN_SECONDS: "20"
  AWS_ENDPOINT: http://s3:9000
  AWS_ACCESS_KEY_ID: tickwright
  AWS_SECRET_ACCESS_KEY: ${PASSWORD}

services:
  node-1:
    <<: *node
    ports: ["127.0.0.1:8081:8080"]
    environment: { <<: *settings, TICKWRIGHT_NODE_URL: "http://localhost:8081" }
  node-2:
    <<: *node
    ports: ["127.0.0.1:8082:8080"]
    environment: { <<: *settings, TICKWRIGHT_NODE_URL: "http://localhost:8082" }
  node-3:
    <<: *node
    ports: ["127.0.0.1:8083:8080"]
    environment: { <<: *settings, TICKWRIGHT_NODE_URL: "http://localhost:8083" }

  postgres:
    image: postgres:18
    environment: { POSTGRES_USER: tickwright, POSTGRES_PASSWORD: "${PASSWORD}" }
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck: { test: pg_isready --host 127.0.0.1 --username tickwright, interval: 2s, retries: 30 }
  redis:
    image: valkey/valkey:9
    command: valkey-server --appendonly yes --maxmemory-policy noeviction
    volumes: ["redis:/data"]
  s3:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    entrypoint: sh -c "mkdir -p /data/tickwright && exec minio server /data"
    environment: { MINIO_ROOT_USER: tickwright, MINIO_ROOT_PASSWORD: "${PASSWORD}" }
    volumes: ["s3:/data"]

volumes: { postgres: {}, redis: {}, s3: {} }
