# Contraste on one machine. Settings go in .env, beside this file: see docs/operations.md.
name: contraste

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # which rotates its files

x-contraste: &contraste
  <<: *service
  build: ..
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    # The password is apart from the address, so that it may hold any character.
    DATABASE_URL: postgresql://contraste@postgres/contraste
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in deploy/.env}
  depends_on:
    postgres: { condition: service_healthy }

x-dagster: &dagster
  <<: *contraste
  networks: [pipeline]
  volumes:
    - dagster:/data
    - sockets:/tmp # the UI cancels a run through a socket that the daemon's code server keeps here
    - models:/cache
    - ./editions:/editions:ro

services:
  postgres:
    <<: *service
    image: pgvector/pgvector:pg18-trixie
    environment:
      POSTGRES_PASSWORD: *password
    networks: [pipeline, readers]
    volumes:
      - postgres:/var/lib/postgresql
      - ./postgres.sql:/docker-entrypoint-initdb.d/contraste.sql:ro
    shm_size: 1gb
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, on which the server does not listen until it has been set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, contraste]
      interval: 10s
      start_period: 1m

  # Dagster's UI has no login, and can start runs: it is published on loopback only.
  ui:
    <<: *dagster
    command: [contraste, service, ui, --host, 0.0.0.0, --port, "3000"]
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:3000/server_info"]
      start_period: 2m

  # The schedule and the runs. There must be exactly one.
  daemon:
    <<: *dagster
    command: [contraste, service, daemon]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, dagster-daemon, liveness-check]
      interval: 2m
      timeout: 1m
      start_period: 2m

  # The reader, REST and MCP. It shares no network with Dagster.
  api:
    <<: *contraste
    command: [contraste, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["${API_PORT:-8000}:8000"]
    networks: [readers]
    volumes:
      - models:/cache
      - ./editions:/editions:ro
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8000/health"]
      start_period: 1m

networks:
  pipeline:
  readers:

volumes:
  postgres:
  dagster:
  sockets:
  models:
