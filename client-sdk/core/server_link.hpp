#pragma once

#include <optional>
#include <variant>

#include "client-sdk/core/geometry_shelf.hpp"
#include "client-sdk/core/options.hpp"
#include "protocol/codec.hpp"
#include "protocol/transport/transport.hpp"

namespace ilk {

inline constexpr double connect_seconds = 10;
inline constexpr double resume_seconds = 60;

enum class ClientStatus : std::uint8_t { Connecting, Connected, Reconnecting, Closed };

/// A session with a server, over one link after another: connecting, the handshake, and noticing a dead link.
class ServerLink {
public:
    using Message = std::variant<ServerBatch, Snapshot>;

    ServerLink(ClientTransport& transport, const ClientOptions& options);

    /// Connects, or gives up, when it is time to.
    void pass_time(double seconds);
    /// The next message. A batch with a welcome comes first on each link.
    [[nodiscard]] std::optional<Message> receive();

    /// These drop what they are given unless the status is `Connected`.
    void send(ClientBatch batch);
    void send(PoseUpdate update);
    void flush() { transport_.flush(); }

    void reconnect();
    /// Ends the session, with a goodbye if anyone can hear it.
    void hang_up(Farewell why);

    [[nodiscard]] GeometryShelf& geometries() { return geometries_; }
    [[nodiscard]] ClientStatus status() const { return status_; }
    /// Why the status is `Closed`.
    [[nodiscard]] const Farewell& farewell() const { return farewell_; }
    [[nodiscard]] int round_trip_ms() const { return transport_.stats(link_).round_trip_ms; }

private:
    [[nodiscard]] std::optional<Message> read(const LinkEvent& event);
    void welcome(Welcome& welcome);
    void lose_link();
    void close(Farewell why);

    ClientTransport& transport_;
    Hello hello_;
    bool reconnects_;

    ClientStatus status_ = ClientStatus::Connecting;
    Farewell farewell_;
    LinkId link_ = LinkId::None;
    bool link_is_open_ = false;
    bool has_tried_ = false;
    ServerBatchReader reader_;
    GeometryShelf geometries_;
    SnapshotReader snapshots_;
    std::uint32_t world_generation_ = 0;

    double quiet_seconds_ = 0;   ///< Since the last connect or packet.
    double absent_seconds_ = 0;  ///< Since it was last connected.
};

}  // namespace ilk
