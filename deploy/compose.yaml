# Meno in one process, on PostgreSQL and NATS. Its secrets come from the environment; docs/operations.md makes them.
name: meno

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-meno: &meno
  <<: *confined
  image: meno
  pull_policy: never

x-database: &database postgres://meno:${POSTGRES_PASSWORD:?set it to random letters and digits}@postgres:5432/meno

services:
  migrate:
    <<: *meno
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [migrate]
    environment:
      MENO_DATABASE_URL: *database
    depends_on:
      postgres: { condition: service_healthy }

  meno:
    <<: *meno
    command: [serve, --no-migrate, --judge-preload]
    environment:
      MENO_DATABASE_URL: *database
      MENO_NATS_URL: nats://${NATS_TOKEN:?set it to random letters and digits}@nats:4222
      MENO_AUTH_SECRET: ${MENO_AUTH_SECRET:?set it to random letters and digits}
      MENO_TENANTS: /etc/meno/tenants.yaml
      MENO_LOG_FORMAT: json
      MENO_LLM_URL: ${MENO_LLM_URL:-}
      MENO_LLM_MODEL: ${MENO_LLM_MODEL:-}
      MENO_LLM_KEY: ${MENO_LLM_KEY:-}
      MENO_OTLP_URL: ${MENO_OTLP_URL:-}
    volumes:
      - ${TENANTS_FILE:-./tenants.yaml}:/etc/meno/tenants.yaml:ro
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:9090:9090
    stop_grace_period: 25s
    restart: unless-stopped
    depends_on:
      migrate: { condition: service_completed_successfully }
      nats: { condition: service_started }

  postgres:
    <<: *confined
    image: postgres:15-bookworm
    user: postgres
    environment:
      POSTGRES_USER: meno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    healthcheck:
      # Over TCP, since the server that sets a new database up answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=meno]
      interval: 2s
      retries: 30
    restart: unless-stopped

  nats:
    <<: *confined
    image: nats:2.11-alpine
    command: [--jetstream, --store_dir=/data, "--auth=${NATS_TOKEN:?set it to random letters and digits}"]
    volumes:
      - nats:/data
    ports:
      - 127.0.0.1:4222:4222
    restart: unless-stopped

volumes:
  postgres:
  nats:
