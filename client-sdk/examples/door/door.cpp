// Opens the door of door.toml. Usage: door-cpp [HOST:PORT [ROOM]]
#include <chrono>
#include <interlock/client.hpp>
#include <iostream>
#include <thread>

// Stands in for the game's frame: it waits a little, and gives the time.
static double next_frame() {
    std::this_thread::sleep_for(std::chrono::milliseconds{16});
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

int main(int argc, char** argv) {
    interlock::Client client{{.server = argc > 1 ? argv[1] : "", .room = argc > 2 ? argv[2] : ""}};
    std::optional<int> exit_code;
    const auto finish = [&](std::string_view text, int code) {
        std::cout << text << '\n';
        exit_code = code;
    };

    while (!exit_code) {
        client.set_pose({.feet = {0, 0, 0}, .view = {1, 0, 0}});
        for (const interlock::Event& event : client.update(next_frame())) {
            event.match(
                [&](const interlock::Connected&) {  // A game calls these two from its use key.
                    client.press();
                    client.release();
                },
                [&](const interlock::StateChanged& door) {
                    std::cout << "the door is " << door.state << (door.predicted ? " (predicted)\n" : "\n");
                },
                [&](const interlock::Verdict& verdict) {
                    if (verdict.outcome == interlock::Outcome::Committed) {
                        finish("the server agrees", 0);
                    } else {
                        finish(name_of(verdict.why.reason), 1);
                    }
                },
                [&](const interlock::Denied&) { finish("there is nothing to use here", 1); },
                [&](const interlock::Disconnected& why) { finish(why.text, 1); });
        }
    }
    return *exit_code;
}
