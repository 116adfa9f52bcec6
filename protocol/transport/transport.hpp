#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ilk {

/// One connection. A transport never gives the same id twice.
enum class LinkId : std::uint32_t { None = 0 };

enum class Channel : std::uint8_t {
    Reliable,  ///< Arrives once and in order, or the link closes.
    Poses,     ///< May be lost; never arrives twice or after a later packet. Never waits for `Reliable`.
};

using Packet = std::span<const std::uint8_t>;

/// A larger packet on `Channel::Poses` would be split, and ENet sends the pieces reliably.
inline constexpr std::size_t max_pose_packet_bytes = 1100;
/// The largest packet that a server takes from a client.
inline constexpr std::size_t max_client_packet_bytes = std::size_t{16} << 10U;
/// The largest packet that a client takes from a server. A bigger message goes in parts.
inline constexpr std::size_t max_server_packet_bytes = std::size_t{1} << 20U;

/// What sealing adds to a packet. Transports allow this much above each limit.
inline constexpr std::size_t seal_bytes = 24;

/// A lost packet is resent after ever longer waits, but on a link with under `quiet_link_bytes` in flight
/// they stop growing here. Otherwise six unlucky tries would stall it for seconds and then end it, which at
/// 10% loss comes every few hours.
inline constexpr std::uint32_t longest_resend_wait_ms = 500;
inline constexpr std::size_t quiet_link_bytes = 4096;

struct LinkEvent {
    enum class Kind : std::uint8_t { Opened, Received, Closed };

    Kind kind = Kind::Opened;
    LinkId link = LinkId::None;
    Channel channel = Channel::Reliable;
    Packet packet;  ///< Starts on an 8-byte boundary, and lasts until the next poll.
    /// With a client's `Closed`: why the server will not have it, so that connecting again is no use.
    std::string_view refusal;
    /// With a client's `Closed`: why the server cannot be reached, if trying again would not help.
    std::string_view obstacle;
    /// With a server's `Closed`: the same machine is opening another link in its place.
    bool superseded = false;
};

struct LinkStats {
    int round_trip_ms = 0;
    std::size_t unacknowledged_bytes = 0;  ///< Reliable data that the other end has not taken yet.
    bool local = false;                    ///< Only this machine can reach the listener.
    float loss = 0;                        ///< The share of reliable packets lately sent again.
    float throttle = 1;                    ///< The share of pose packets that the transport lets out.
    /// The other end is in this process, so its silence is a pause and never a lost link.
    bool in_process = false;
    bool has_sealed_datagrams = false;  ///< All that comes from now on has been opened by its cipher.
};

enum class Role : std::uint8_t { Player, Trusted };

/// What a connect token vouches for.
struct Grant {
    std::string player;
    std::string room;
    Role role = Role::Player;
    bool expired = false;  ///< The token is now good only for resuming a session.
    std::string world;     ///< For a room that has none yet.

    bool operator==(const Grant&) const = default;
};

/// The keys with which one end of a link seals whole datagrams.
class DatagramCipher {
public:
    static constexpr std::size_t tag_bytes = 16;

    DatagramCipher() = default;
    DatagramCipher(const DatagramCipher&) = delete;
    DatagramCipher& operator=(const DatagramCipher&) = delete;
    virtual ~DatagramCipher() = default;

    /// Writes `tag_bytes` more than `plain` has. The tag covers `clear` too. No counter may be used twice.
    virtual void seal(std::uint32_t counter, Packet clear, Packet plain, std::uint8_t* sealed) const = 0;
    [[nodiscard]] virtual bool open(std::uint32_t counter, Packet clear, Packet sealed,
                                    std::uint8_t* plain) const = 0;
};

/// Carries packets between a server and its clients: over ENet, in memory, or on a simulated network.
/// No call blocks. A call that names a closed or unknown link does nothing.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// The next thing that happened. Call until it gives nothing; each such drain is bounded.
    virtual std::optional<LinkEvent> poll() = 0;

    /// Copies the packet. It leaves at the next flush, and no sooner. Above its size limit, a pose packet is
    /// dropped and a reliable one closes the link.
    virtual void send(LinkId link, Channel channel, Packet packet) = 0;
    virtual void flush() = 0;

    /// Says goodbye once what was sent has arrived, or gives up after a second or two. No event follows here.
    virtual void close(LinkId link) = 0;

    [[nodiscard]] virtual LinkStats stats(LinkId link) const = 0;

    /// What the link's token proved, from `Opened` until it closes. Null on a transport without tokens.
    [[nodiscard]] virtual const Grant* grant(LinkId /*link*/) const { return nullptr; }

    [[nodiscard]] virtual bool can_seal_datagrams() const { return false; }
    /// A server seals from now on, and a client from the first sealed datagram that it gets. Nothing that
    /// came unsealed is delivered after that. False if the link cannot be sealed, and must be closed.
    virtual bool seal_datagrams(LinkId /*link*/, std::unique_ptr<DatagramCipher> /*cipher*/) { return false; }
};

/// A client's transport, which has at most one link: to its server.
class ClientTransport : public Transport {
public:
    /// Abandons the current link without a goodbye and starts another, from a new address.
    /// `Opened` or `Closed` follows.
    virtual LinkId connect() = 0;
};

}  // namespace ilk
