# Dagster keeps its runs and events in Contraste's own Postgres. `contraste dev` sets DATABASE_URL;
# for plain `dagster dev`, first: export DATABASE_URL="$(contraste db url)"
storage:
  postgres:
    postgres_url:
      env: DATABASE_URL

# Each run holds the models in memory.
concurrency:
  runs:
    max_concurrent_runs: 2

telemetry:
  enabled: false

# No newsletter form over the first page.
nux:
  enabled: false
