#include "protocol/enet/enet_server.hpp"

#include <utility>

#include "protocol/enet/gate.hpp"

namespace ilk {
namespace {

class Listener final : public EnetServer {
public:
    Listener(const Endpoint& bind, const ListenerLimits& limits)
        : links_{bind, static_cast<std::size_t>(limits.links),
                 [this] { return gate_.admits(links_.host()); }},
          gate_{limits, bind.is_loopback(), counts_} {}

    std::optional<LinkEvent> poll() override {
        auto event = links_.poll();
        if (!event) gather_counts();
        return event;
    }

    void send(LinkId link, Channel channel, Packet packet) override { links_.send(link, channel, packet); }

    void flush() override {
        links_.flush();
        gather_counts();
    }

    void close(LinkId link) override { links_.close(link); }
    [[nodiscard]] LinkStats stats(LinkId link) const override { return links_.stats(link); }

    [[nodiscard]] bool can_seal_datagrams() const override { return enet_uses_our_layer(); }
    bool seal_datagrams(LinkId link, std::unique_ptr<DatagramCipher> cipher) override {
        return links_.seal_datagrams(link, std::move(cipher));
    }

    [[nodiscard]] Endpoint endpoint() const override { return links_.host().endpoint(); }
    [[nodiscard]] bool saying_goodbye() const override { return links_.saying_goodbye(); }
    [[nodiscard]] const ListenerCounts& counts() const override { return counts_; }

private:
    void gather_counts() {
        counts_.datagrams_out += std::exchange(links_.host()->totalSentPackets, 0);
        counts_.bytes_out += std::exchange(links_.host()->totalSentData, 0);
        counts_.bytes_in += std::exchange(links_.host()->totalReceivedData, 0);
        const std::uint64_t unopened = links_.take_unopened_datagrams();
        counts_.datagrams_in += unopened;
        counts_.malformed_datagrams += unopened;
        counts_.socket_errors = links_.socket_errors;
        counts_.links_over_memory = links_.links_over_memory;
    }

    ListenerCounts counts_;
    EnetLinks links_;
    Gate gate_;
};

}  // namespace

std::unique_ptr<EnetServer> make_enet_server(const Endpoint& bind, const ListenerLimits& limits) {
    if (limits.links < 1 || limits.links > max_enet_links) {
        throw NetworkError{"a listener has from 1 to " + std::to_string(max_enet_links) + " links"};
    }
    return std::make_unique<Listener>(bind, limits);
}

}  // namespace ilk
