# Adds PostgreSQL and workers to compose.yaml. Put these two lines into a file named .env here:
#   COMPOSE_FILE=compose.yaml:compose.postgresql.yaml
#   POSTGRES_PASSWORD=   (letters and digits, as from `openssl rand -hex 24`)
services:
  askedbefore: &on-postgresql
    environment:
      ASKEDBEFORE_DATABASE_URL: postgresql://askedbefore:${POSTGRES_PASSWORD:?set it in .env}@postgresql/askedbefore
    depends_on:
      postgresql:
        condition: service_healthy

  worker:
    <<: *on-postgresql
    extends:
      file: compose.yaml
      service: askedbefore
    command: [worker]
    ports: !reset []
    scale: 2

  postgresql:
    image: pgvector/pgvector:pg18
    # The details of an error quote the failing row.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: askedbefore
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgresql:/var/lib/postgresql
    shm_size: 256mb
    healthcheck:
      # Over TCP, which the server that runs during the first setup does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=askedbefore]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging:
      driver: local

volumes:
  postgresql:
