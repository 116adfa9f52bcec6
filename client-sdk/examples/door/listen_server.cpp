// A host opens the door of door.toml, and a guest sees it. Usage: listen-server door.toml
#include <interlock/server.hpp>
#include <iostream>

int main(int argc, char** argv) {
    interlock::Server server;
    if (!server.load(argc > 1 ? argv[1] : "door.toml")) {
        std::cout << server.error() << '\n';
        return 2;
    }
    interlock::Client host{{.name = "host", .own_transport = true}};
    server.attach(host);

    // In a game, the guest is on another machine, and the two inner loops below are the game's netcode.
    interlock::Client guest{{.name = "guest", .own_transport = true}};
    constexpr std::uint64_t guest_peer = 42;

    for (int frame = 0; frame < 120; ++frame) {
        const double seconds = frame / 60.0;
        while (std::optional<interlock::Packet> packet = guest.take_packet()) {
            packet->peer = guest_peer;
            server.put_packet(*packet);
        }
        server.update(seconds);
        while (const std::optional<interlock::Packet> packet = server.take_packet()) {
            if (packet->peer == guest_peer) guest.put_packet(*packet);
        }

        host.set_pose({.feet = {0, 0, 0}, .view = {1, 0, 0}});
        host.update(seconds);
        if (frame == 30) host.use(host.find("door"));

        for (const interlock::Event& event : guest.update(seconds)) {
            event.match([](const interlock::StateChanged& door) {
                std::cout << "the guest sees the door " << door.state << '\n';
            });
        }
    }
}
