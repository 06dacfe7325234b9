# PostgreSQL, three replicas and nginx. JSON is on port 8080 and gRPC on 9090.
#   POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up --build
name: tengen

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    DATABASE_URL: postgres://tengen@postgres/tengen
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    TENGEN_LOCAL_DB: "off"
    TENGEN_TRUSTED_PROXIES: 172.28.0.2
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  restart: unless-stopped
  stop_grace_period: 25s

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tengen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tengen]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes:
      - data:/var/lib/postgresql/data

  tengen-1: *replica
  tengen-2: *replica
  tengen-3: *replica

  nginx:
    image: nginxinc/nginx-unprivileged:stable
    depends_on: [tengen-1, tengen-2, tengen-3]
    networks:
      default:
        ipv4_address: 172.28.0.2
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:9090:9090
    restart: unless-stopped
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.0.0/24
          ip_range: 172.28.0.128/25

volumes:
  data:
