FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --profile dist --locked --bin overtime

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner nobody /data /files
COPY --from=build /source/target/dist/overtime /usr/local/bin/
USER nobody
ENV TICKWRIGHT_LISTEN=0.0.0.0:8080 TICKWRIGHT_DATA=/data
VOLUME /data
EXPOSE 8080 8080-8083/udp
ENTRYPOINT ["overtime"]
