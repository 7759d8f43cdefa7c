# Hitchpost on PostgreSQL, behind Caddy. Its settings go in .env: see docs/server.md.
name: hitchpost

services:
  app:
    build: .
    command: hitchpost serve --host 0.0.0.0
    env_file: .env
    environment:
      DATABASE_URL: postgres://hitchpost@database/hitchpost
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      # Docker's networks. The app publishes no port, so callers come through Caddy.
      HITCHPOST_PROXIES: 172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: hitchpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username hitchpost
      interval: 5s
      retries: 12
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      HITCHPOST_URL: ${HITCHPOST_URL:?Set it in .env}
      HITCHPOST_UPSTREAM: app:8000
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  database:
  certificates:
