FROM debian:bookworm-slim AS build
WORKDIR /src
COPY tools/dev tools/dev
RUN tools/dev install
COPY . .
RUN tools/dev build interlock-server interlock && strip build/bin/interlock-server build/bin/interlock

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libcpp-httplib0.11 libdeflate0 libenet7 liblua5.4-0 libprometheus-cpp-core1.0 librecast1 \
        libsodium23 libspdlog1.10 libsqlite3-0 libtomlplusplus3 zlib1g \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin interlock \
    && install -d -o interlock -g interlock /worlds /data /recordings
COPY --from=build /src/build/bin/interlock-server /src/build/bin/interlock /usr/local/bin/

# Other machines can reach these addresses, so the server starts only if it is also given --key-file or --open.
ENV INTERLOCK_BIND=0.0.0.0 \
    INTERLOCK_ADMIN_BIND=0.0.0.0 \
    INTERLOCK_ADMIN_PORT=7778 \
    INTERLOCK_DATA=/data \
    INTERLOCK_RECORD=/recordings
USER 10001:10001
WORKDIR /worlds
VOLUME /worlds /data /recordings
EXPOSE 7777/udp 7778/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD interlock health --admin "127.0.0.1:$INTERLOCK_ADMIN_PORT"
ENTRYPOINT ["interlock-server"]
