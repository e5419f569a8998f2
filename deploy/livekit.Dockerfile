# From the repository's root: docker build --file deploy/livekit.Dockerfile --tag meno-livekit .
# It holds Piper, which is under the GPL. To leave it out: --build-arg EXTRAS= --build-arg FETCH=

FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=[piper]
# Any LiveKit plugins to add, such as livekit-plugins-deepgram.
ARG PLUGINS=
COPY proto /source/proto
COPY integrations/livekit /source/integrations/livekit
WORKDIR /source/integrations/livekit
RUN --mount=type=cache,target=/root/.cache/pip \
    python -m venv /opt/agent \
    && /opt/agent/bin/pip install --constraint requirements.txt ".${EXTRAS}" ${PLUGINS}

FROM build AS models
ARG FETCH=yes
# A mirror of the model hub, where the build cannot reach the real one.
ARG HF_ENDPOINT
RUN mkdir /models && if [ -n "${FETCH}" ]; then MENO_AGENT_MODELS=/models /opt/agent/bin/meno-livekit fetch; fi

FROM python:3.11-slim-bookworm
COPY --from=models /models /models
COPY --from=build /opt/agent /opt/agent
ENV HOME=/tmp
ENV MENO_AGENT_MODELS=/models
ENV MENO_AGENT_HEALTH_HOST=0.0.0.0
# By number, so that Kubernetes can tell that it is not root.
USER 65532:65532
EXPOSE 8081
ENTRYPOINT ["/opt/agent/bin/meno-livekit"]
CMD ["start"]
