# From the repository's root: docker build -f deploy/Dockerfile -t tengen .

FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package tengen

FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /source/target/release/tengen /usr/local/bin/tengen
ENV TENGEN_LISTEN=0.0.0.0:8080 TENGEN_LOCAL_DB=off TENGEN_LOG_FORMAT=json
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/tengen"]
