FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv --without-pip /opt/photosynthesis \
    && pip --python /opt/photosynthesis/bin/python install --no-deps -r requirements/run.txt
COPY . .
RUN pip wheel --no-deps --wheel-dir dist . \
    && pip --python /opt/photosynthesis/bin/python install --no-deps dist/*.whl

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data photosynthesis \
    && install -d -o photosynthesis -g photosynthesis /data
COPY --from=build /opt/photosynthesis /opt/photosynthesis
# Without a database URL, the SQLite file is /data/photosynthesis/photosynthesis.db.
ENV PATH=/opt/photosynthesis/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_DATA_HOME=/data \
    PHOTOSYNTHESIS_HOST=0.0.0.0 \
    PHOTOSYNTHESIS_PORT=8000 \
    PHOTOSYNTHESIS_IN_CONTAINER=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PHOTOSYNTHESIS_PORT']), timeout=8); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["photosynthesis"]
CMD ["serve"]
