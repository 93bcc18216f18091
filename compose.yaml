# Three nodes to try, at http://localhost:8081 to 8083. Only this machine can reach them.
# Start them with: PASSWORD=some-long-word docker compose up --build

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  volumes: ["files:/files"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

x-settings: &settings
  TICKWRIGHT_DATABASE_URL: postgres://tickwright:${PASSWORD:?set PASSWORD to 8 or more letters and digits}@postgres/tickwright
  TICKWRIGHT_REDIS_URL: redis://redis
  TICKWRIGHT_STORAGE_URL: file:///files
  TICKWRIGHT_DRAIN_SECONDS: "20"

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

volumes: { postgres: {}, redis: {}, files: {} }
