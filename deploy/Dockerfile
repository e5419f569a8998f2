# From the repository's root: docker build --file deploy/Dockerfile --tag meno .

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package meno \
    && cp target/release/meno /usr/local/bin/meno \
    && python3 -B scripts/notices.py >/THIRD-PARTY-LICENSES

FROM build AS models
# A mirror of the model hub, where the build cannot reach the real one.
ARG HF_ENDPOINT
RUN meno fetch-judge --judge-dir /models && mkdir /data

# The C library and the system's certificates, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
# The models come first, so that an upgrade pulls only the program.
COPY --from=models /models /models
COPY --from=models --chown=65532:65532 /data /data
COPY --from=build /usr/local/bin/meno /usr/local/bin/meno
COPY --from=build /source/LICENSE /THIRD-PARTY-LICENSES /usr/share/doc/meno/
ENV MENO_JUDGE=local
ENV MENO_JUDGE_DIR=/models
ENV MENO_DATA_DIR=/data
ENV MENO_LISTEN=0.0.0.0:50051
ENV MENO_METRICS_LISTEN=0.0.0.0:9090
# By number, so that Kubernetes can tell that it is not root.
USER 65532:65532
EXPOSE 50051 9090
ENTRYPOINT ["/usr/local/bin/meno"]
CMD ["serve"]
