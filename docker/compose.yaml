# One container, with SQLite. docs/operations.md has the commands.
name: askedbefore

services:
  askedbefore:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:8470:8470 # the console and the action server
      # - 127.0.0.1:8471:8471 # webhooks
      # - 127.0.0.1:8472:8472 # health checks and metrics
    volumes:
      - data:/data
      - backups:/backups
      # On disk, since uploads and the daily rewrite of the database pass through it.
      - /tmp
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    logging:
      driver: local

volumes:
  data:
  backups:
