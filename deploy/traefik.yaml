# Traefik in front of three replicas. JSON, SSE and the pages are under /games/. gRPC and gRPC-Web
# are at the root, since a gRPC client cannot add a prefix.
#   traefik --entryPoints.web.address=:8080 --providers.file.filename=deploy/traefik.yaml

http:
  routers:
    tengen:
      rule: Path(`/games`) || PathPrefix(`/games/`)
      middlewares: [tengen-prefix]
      service: tengen
    tengen-grpc:
      rule: PathPrefix(`/tengen.v1.`) || PathPrefix(`/grpc.health.`) || PathPrefix(`/grpc.reflection.`)
      service: tengen

  middlewares:
    # It also sets X-Forwarded-Prefix, from which shared links are made.
    tengen-prefix:
      stripPrefix:
        prefixes: [/games]

  services:
    tengen:
      loadBalancer:
        # HTTP/2 without TLS carries all four.
        servers:
          - url: h2c://tengen-1:8080
          - url: h2c://tengen-2:8080
          - url: h2c://tengen-3:8080
        # Give the replicas a TENGEN_DRAIN_DELAY_MS of twice the interval.
        healthCheck:
          path: /readyz
          interval: 2s
          timeout: 1s
