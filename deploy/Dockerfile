# Untried: this image has never been built. From the top of the checkout:
#   docker build -f deploy/Dockerfile -t thirtyone .
#   docker run -p 8000:8000 -v thirtyone:/data thirtyone
FROM python:3.11-slim
# On a Raspberry Pi, PostgreSQL's driver comes without libpq.
RUN apt-get update && apt-get install -y --no-install-recommends libpq5 && rm -rf /var/lib/apt/lists
RUN --mount=target=/source pip install --no-cache-dir /source \
    && useradd --system thirtyone \
    && install -d -o thirtyone -m 700 /data
USER thirtyone
ENV THIRTYONE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["thirtyone", "serve", "--host", "0.0.0.0"]
