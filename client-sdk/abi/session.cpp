// The ABI's sessions: making a client, updating it, and its packets and events.

#include <cmath>
#include <random>

#include "client-sdk/abi/conversions.hpp"
#include "protocol/enet/enet_client.hpp"
#include "protocol/seal/sealed_client.hpp"

using namespace ilk;
using namespace ilk::abi;

namespace {

constexpr std::int32_t max_added_latency_ms = 2000;
constexpr std::uint32_t max_smoothing_ms = 1000;

std::unique_ptr<ClientTransport> open_transport(ClientState& client, const ilk_client_config& config) {
    if ((config.flags & ILK_CLIENT_OWN_TRANSPORT) != 0) {
        auto carried = std::make_unique<CarriedClient>(static_cast<std::uint16_t>(client.stamp));
        client.carried = carried.get();
        return carried;
    }
    const std::string server = text_from(config.server, max_value_bytes);
    try {
        return make_enet_client(read_host_and_port(server.empty() ? "127.0.0.1" : server));
    } catch (const NetworkError&) {
        throw Failure{ILK_ERROR_ADDRESS};
    }
}

std::unique_ptr<ClientTransport> sealed_with(const char* token, std::unique_ptr<ClientTransport> transport) {
    if (!token || *token == '\0') return transport;
    try {
        return make_sealed_client(std::move(transport), token);
    } catch (const SealError&) {
        throw Failure{ILK_ERROR_TOKEN};
    }
}

CarriedClient& carried_by(const ClientState& client) {
    if (!client.carried) throw Failure{ILK_ERROR_STATE};
    return *client.carried;
}

}  // namespace

const char* ilk_version() {
    return INTERLOCK_VERSION;
}

const char* ilk_result_text(ilk_result result) {
    switch (result) {
        case ILK_OK:
            return "done";
        case ILK_NOTHING:
            return "there is nothing to give";
        case ILK_ERROR_HANDLE:
            return "the client or server is null or destroyed, or is not one";
        case ILK_ERROR_ENTITY:
            return "the entity is none, forgotten, from before a reload, or another client's";
        case ILK_ERROR_SIZE:
            return "a struct's size is not one that this library knows";
        case ILK_ERROR_ARGUMENT:
            return "an argument is null, out of range or too long";
        case ILK_ERROR_STATE:
            return "that cannot be done now";
        case ILK_ERROR_FULL:
            return "too many requests or commands are unanswered";
        case ILK_ERROR_ADDRESS:
            return "the address cannot be read";
        case ILK_ERROR_TOKEN:
            return "the text is not a connect token";
        case ILK_ERROR_FILE:
            return "the world or the save cannot be loaded, or the recording cannot be written";
        case ILK_ERROR_INTERNAL:
            return "out of memory, or a fault in Interlock";
        default:
            return "an unknown result";
    }
}

const char* ilk_reason_name(std::int32_t reason) {
    if (reason < 0 || reason > ILK_REASON_REMOVED) return "unknown";
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a literal.
    return name_of(static_cast<Reason>(reason)).data();
}

ilk_result ilk_client_create(const ilk_client_config* config, ilk_client** client) {
    return guarded([&] {
        require(client != nullptr, ILK_ERROR_ARGUMENT);
        *client = nullptr;
        const ilk_client_config given = read_in(config);
        require(given.smoothing_ms <= max_smoothing_ms, ILK_ERROR_ARGUMENT);
        ClientOptions options{.room = text_from(given.room),
                              .name = text_from(given.name),
                              .trusted = (given.flags & ILK_CLIENT_TRUSTED) != 0,
                              .spectator = (given.flags & ILK_CLIENT_SPECTATOR) != 0,
                              .predicts = (given.flags & ILK_CLIENT_NO_PREDICTION) == 0,
                              .smoothing_seconds = static_cast<float>(given.smoothing_ms) / 1000,
                              .world = text_from(given.world)};

        auto made = std::make_unique<ClientState>();
        made->stamp = std::random_device{}();
        made->transport =
            std::make_unique<SlowTransport>(sealed_with(given.token, open_transport(*made, given)));
        made->core = std::make_unique<Client>(*made->transport, std::move(options));
        *client = Clients::add(std::move(made));
        return ILK_OK;
    });
}

void ilk_client_destroy(ilk_client** client) {
    if (!client || ilk_client_leave(*client) == ILK_ERROR_HANDLE) return;
    Clients::remove(std::exchange(*client, nullptr));
}

ilk_result ilk_client_leave(ilk_client* client) {
    return Clients::with(client, [&](ClientState& state) {
        state.core->leave();
        return ILK_OK;
    });
}

ilk_result ilk_client_update(ilk_client* client, double seconds) {
    return Clients::with(client, [&](ClientState& state) {
        require(std::isfinite(seconds), ILK_ERROR_ARGUMENT);
        state.lent_texts.clear();
        state.transport->set_time(seconds);
        state.core->update(seconds);
        return ILK_OK;
    });
}

ilk_result ilk_client_poll(ilk_client* client, ilk_event* event) {
    return Clients::with(client, [&](ClientState& state) {
        const Out out{event};
        const std::optional<ClientEvent> next = state.core->poll();
        if (!next) return ILK_NOTHING;
        out.write(to_abi(state, *next));
        return ILK_OK;
    });
}

ilk_result ilk_client_get_info(ilk_client* client, ilk_client_info* info) {
    return Clients::with(client, [&](ClientState& state) {
        const Client& core = *state.core;
        const Settings& settings = core.shown().settings();
        const auto ticks_before = static_cast<double>(core.confirmed().ticks_before);
        Out{info}.write(
            {.status = static_cast<std::int32_t>(core.status()),
             .player = handle_of(state, core.player()),
             .seconds = core.generation() == 0 ? 0 : (core.tick() + ticks_before) / settings.tick_rate,
             .round_trip_ms = core.round_trip_ms(),
             .unanswered = static_cast<std::uint32_t>(core.unanswered()),
             .predicts = core.predicts() ? 1U : 0U,
             .settled = core.settled() ? 1U : 0U,
             .up = to_abi(settings.up),
             .metre = settings.metre,
             .eye_height = settings.eye_height,
             .body_radius = settings.body_radius,
             .use_range = settings.use_range,
             .top_speed = settings.top_speed,
             .world = lend(state, core.world())});
        return ILK_OK;
    });
}

ilk_result ilk_client_set_added_latency(ilk_client* client, std::int32_t round_trip_ms) {
    return Clients::with(client, [&](ClientState& state) {
        require(round_trip_ms >= 0 && round_trip_ms <= max_added_latency_ms, ILK_ERROR_ARGUMENT);
        state.transport->set_delay(round_trip_ms);
        return ILK_OK;
    });
}

ilk_result ilk_client_add_geometry(ilk_client* client, const std::uint8_t* bytes, std::uint32_t length) {
    return Clients::with(client, [&](ClientState& state) {
        require(bytes != nullptr && looks_like_geometry({bytes, length}), ILK_ERROR_ARGUMENT);
        require(state.core->geometries().add(
                    std::make_shared<const PackedGeometry>(Bytes(bytes, bytes + length))),
                ILK_ERROR_ARGUMENT);
        return ILK_OK;
    });
}

ilk_result ilk_client_get_geometry(ilk_client* client, const std::uint8_t** bytes, std::uint32_t* length,
                                   std::uint64_t* hash) {
    return Clients::with(client, [&](ClientState& state) {
        require(bytes != nullptr && length != nullptr && hash != nullptr, ILK_ERROR_ARGUMENT);
        const GeometryShelf::Packed geometry = state.core->geometries().current();
        *bytes = geometry ? geometry->bytes().data() : nullptr;
        *length = geometry ? static_cast<std::uint32_t>(geometry->bytes().size()) : 0;
        *hash = geometry ? geometry->hash() : 0;
        return geometry ? ILK_OK : ILK_NOTHING;
    });
}

ilk_result ilk_client_put_packet(ilk_client* client, const ilk_packet* packet) {
    return Clients::with(client, [&](ClientState& state) {
        require(carried_by(state).put(bytes_of(read_in(packet))), ILK_ERROR_ARGUMENT);
        return ILK_OK;
    });
}

ilk_result ilk_client_take_packet(ilk_client* client, ilk_packet* packet) {
    return Clients::with(client, [&](ClientState& state) {
        const Out out{packet};
        return give_packet(carried_by(state).take(), out);
    });
}
