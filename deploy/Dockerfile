# From the project's root: docker build -f deploy/Dockerfile -t wits:0.2.0 .

FROM debian:12-slim AS build
SHELL ["/bin/bash", "-euo", "pipefail", "-c"]
WORKDIR /src

# The packages come first, so that an edit to the sources keeps this layer.
COPY scripts/lib/setup.sh scripts/lib/
RUN source scripts/lib/setup.sh && need_packages "${build_packages[@]}"
COPY server/studio/web/.npmrc server/studio/web/package*.json server/studio/web/
RUN source scripts/lib/setup.sh && need_web_libraries

COPY . .
RUN source scripts/lib/setup.sh && configure release -DWITS_TESTS=OFF && compile wits
RUN deploy/docker/runtime-packages.sh build/wits >build/runtime-packages

FROM debian:12-slim
COPY --from=build /src/build/runtime-packages /usr/share/wits/
RUN apt-get update \
 && xargs -a /usr/share/wits/runtime-packages apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/*
# For --record. A volume that is mounted here takes this owner.
RUN install -d -o 10001 -g 10001 /var/lib/wits
COPY --from=build /src/build/wits /usr/local/bin/

USER 10001:10001
EXPOSE 50051 8080
HEALTHCHECK --interval=5s --timeout=2s CMD ["curl", "-fsS", "http://127.0.0.1:8080/readyz"]

# Add a pack's folder, and --token-file or --tls-client-ca.
ENTRYPOINT ["wits", "serve", "--listen", "0.0.0.0:50051", "--admin", "0.0.0.0:8080"]
