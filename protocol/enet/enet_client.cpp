#include "protocol/enet/enet_client.hpp"

#include <chrono>
#include <list>
#include <utility>

#include "protocol/enet/enet_links.hpp"
#include "protocol/enet/ipv6_bridge.hpp"

namespace ilk {
namespace {

/// How long one address has to answer before the next is tried beside it.
constexpr std::chrono::milliseconds head_start{250};

/// A link to one of the server's addresses, from a socket of its own.
class Attempt {
public:
    /// Throws NetworkError.
    Attempt(const Endpoint& server, LinkId id) {
        if (!server.address.is_ipv4() && !enet_uses_our_layer()) bridge_.emplace(server);
        const Endpoint target = bridge_ ? bridge_->entrance() : server;
        links_ = std::make_unique<EnetLinks>(target, id);
        port_ = links_->host().endpoint().port;
        cross_bridge();
    }
    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;
    ~Attempt() {
        links_.reset();
        cross_bridge();
    }

    [[nodiscard]] EnetLinks& links() const { return *links_; }

    std::optional<LinkEvent> poll() {
        if (bridge_ && !is_draining_) bridge_->carry_to_client(port_);
        std::optional<LinkEvent> event = links_->poll();
        is_draining_ = event.has_value();
        if (!is_draining_) cross_bridge();
        return event;
    }

    void flush() {
        links_->flush();
        cross_bridge();
    }

private:
    void cross_bridge() const {
        if (bridge_) bridge_->carry_to_server(port_);
    }

    std::optional<Ipv6Bridge> bridge_;
    std::unique_ptr<EnetLinks> links_;
    std::uint16_t port_ = 0;
    bool is_draining_ = false;
};

class EnetClient final : public ClientTransport {
public:
    explicit EnetClient(const Endpoint& server) : endpoints_{server} {}
    EnetClient(const HostAndPort& server, LookUp look_up)
        : lookup_{std::in_place, server.host, std::move(look_up)},
          port_{server.port},
          not_found_{no_address_for(server.host)} {}

    LinkId connect() override {
        link_ = LinkId{++connects_};
        // The old sockets close only on return, so the new one cannot get one of their ports.
        const std::list<Attempt> abandoned = std::exchange(attempts_, {});
        for (const Attempt& attempt : abandoned) {
            attempt.links().abandon();
        }
        is_connecting_ = true;
        tried_ = 0;
        try_next_address();
        return link_;
    }

    std::optional<LinkEvent> poll() override {
        if (is_connecting_) return poll_attempts();
        return attempts_.empty() ? std::nullopt : attempts_.front().poll();
    }

    void send(LinkId link, Channel channel, Packet packet) override {
        if (!attempts_.empty()) attempts_.front().links().send(link, channel, packet);
    }

    void flush() override { std::ranges::for_each(attempts_, &Attempt::flush); }

    void close(LinkId link) override {
        if (link == link_) is_connecting_ = false;
        for (const Attempt& attempt : attempts_) {
            attempt.links().close(link);
        }
    }

    [[nodiscard]] LinkStats stats(LinkId link) const override {
        return attempts_.empty() ? LinkStats{} : attempts_.front().links().stats(link);
    }

    [[nodiscard]] bool can_seal_datagrams() const override { return true; }
    bool seal_datagrams(LinkId link, std::unique_ptr<DatagramCipher> cipher) override {
        return !attempts_.empty() && attempts_.front().links().seal_datagrams(link, std::move(cipher));
    }

private:
    using Clock = std::chrono::steady_clock;

    void try_next_address() {
        if (lookup_ && lookup_->addresses()) {
            endpoints_ = endpoints_to_try(*lookup_->addresses(), port_);
            lookup_.reset();
        }
        while (tried_ < endpoints_.size() && (attempts_.empty() || Clock::now() > last_try_ + head_start)) {
            try {
                attempts_.emplace_back(endpoints_[tried_++], link_);
                last_try_ = Clock::now();
            } catch (const NetworkError&) {
                continue;  // This machine has no such kind of address, or no socket to spare.
            }
        }
    }

    std::optional<LinkEvent> poll_attempts() {
        try_next_address();
        for (auto attempt = attempts_.begin(); attempt != attempts_.end();) {
            const std::optional<LinkEvent> event = attempt->poll();
            if (event && event->kind == LinkEvent::Kind::Opened) {
                attempts_.remove_if([winner = &*attempt](const Attempt& other) { return &other != winner; });
                is_connecting_ = false;
                return event;
            }
            attempt = event ? attempts_.erase(attempt) : std::next(attempt);
        }
        if (lookup_ || !attempts_.empty() || tried_ < endpoints_.size()) return std::nullopt;
        is_connecting_ = false;
        LinkEvent closed{LinkEvent::Kind::Closed, link_};
        if (endpoints_.empty()) closed.obstacle = not_found_;
        return closed;
    }

    std::optional<NameLookup> lookup_;  ///< Until it has answered.
    std::uint16_t port_ = 0;
    std::string not_found_;
    std::vector<Endpoint> endpoints_;

    LinkId link_ = LinkId::None;
    std::uint32_t connects_ = 0;
    bool is_connecting_ = false;
    std::list<Attempt> attempts_;  ///< Once the link is open, only that one.
    std::size_t tried_ = 0;
    Clock::time_point last_try_;
};

}  // namespace

std::unique_ptr<ClientTransport> make_enet_client(const Endpoint& server) {
    return std::make_unique<EnetClient>(server);
}

std::unique_ptr<ClientTransport> make_enet_client(const HostAndPort& server, LookUp look_up) {
    if (const auto address = read_ip_address(server.host))
        return make_enet_client(Endpoint{*address, server.port});
    return std::make_unique<EnetClient>(server, std::move(look_up));
}

}  // namespace ilk
