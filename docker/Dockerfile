# Build from the repository's root: docker build -f docker/Dockerfile -t askedbefore .

# Both stages need the same Python and the same paths, or Rasa's environment would have to be built again.
FROM python:3.11-slim-bookworm AS base
ENV PATH=/opt/askedbefore/venv/bin:$PATH \
    ASKEDBEFORE_CACHE=/opt/askedbefore/cache

FROM base AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/askedbefore/venv \
    UV_LINK_MODE=copy
WORKDIR /source
RUN pip install --no-cache-dir uv==0.14.0
COPY . .
RUN --mount=type=cache,target=/root/.cache \
    uv sync --frozen --no-dev --no-editable --compile-bytecode --reinstall-package askedbefore \
    && ASKEDBEFORE_HOME=/tmp/scratch askedbefore setup --all \
    && chmod -R a+rX /opt/askedbefore

FROM base
RUN groupadd --gid 10001 askedbefore \
    && useradd --no-log-init --uid 10001 --gid 10001 --home-dir /nonexistent askedbefore \
    && install -d -m 700 -o 10001 -g 10001 /data /backups
COPY --from=build /opt/askedbefore /opt/askedbefore
# A published port reaches only what listens on all of the container's addresses. Publish it on loopback.
ENV ASKEDBEFORE_HOME=/data \
    ASKEDBEFORE_CONSOLE_HOST=0.0.0.0 \
    ASKEDBEFORE_WEBHOOK_HOST=0.0.0.0 \
    ASKEDBEFORE_MONITOR_HOST=0.0.0.0 \
    ASKEDBEFORE_MONITOR_PORT=8472
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8470 8471 8472
# http.client, unlike urllib, ignores proxy settings.
HEALTHCHECK --timeout=10s --start-period=3m CMD ["python", "-c", "import http.client, os; \
c = http.client.HTTPConnection('127.0.0.1', int(os.environ['ASKEDBEFORE_MONITOR_PORT'])); c.request('GET', '/ready'); \
r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]
ENTRYPOINT ["askedbefore"]
CMD ["serve"]
