FROM python:3.11-slim-bookworm

# For Korean, and the rarest Chinese characters, on printed sheets.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --uid 1000 hitchpost && install -d -o hitchpost -m 700 /data
USER hitchpost
ENV HITCHPOST_DATA_DIR=/data
WORKDIR /data
VOLUME /data

EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["hitchpost", "serve", "--host", "0.0.0.0"]
