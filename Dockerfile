FROM debian:bookworm-slim AS build
WORKDIR /src
COPY tools/dev tools/dev
RUN tools/dev install
COPY . .
RUN tools/dev build interlock-server interlock && strip build/bin/interlock-server build/bin/interlock

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libenet7 liblua5.4-0 libsodium23 libspdlog1.10 libsqlite3-0 libtomlplusplus3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --no-create-home interlock
COPY --from=build /src/build/bin/interlock-server /src/build/bin/interlock /usr/local/bin/
USER 10001
EXPOSE 7777/udp
# Other machines can reach this address, so the server starts only if it is also given --key-file or --open.
ENTRYPOINT ["interlock-server", "--bind", "0.0.0.0"]
