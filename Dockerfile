FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE.md ./
COPY licenses licenses
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN python -m venv /opt/gritbot \
    && /opt/gritbot/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home gritbot \
    && install -d -o gritbot -g gritbot -m 0700 /data
COPY --from=build /opt/gritbot /opt/gritbot
ENV PATH=/opt/gritbot/bin:$PATH GRITBOT_DATA=/data GRITBOT_HEALTH_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as u; u.urlopen('http://127.0.0.1:' + os.environ['GRITBOT_HEALTH_PORT'] + '/health', timeout=5)"]
ENTRYPOINT ["gritbot"]
CMD ["run"]
