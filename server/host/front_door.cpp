#include "server/host/front_door.hpp"

#include <spdlog/spdlog.h>

#include <ctime>

#include "protocol/enet/enet_host.hpp"
#include "server/world/world.hpp"

namespace ilk {

FrontDoor::FrontDoor(const ServerOptions& options) : key_file_(options.key_file) {
    const Endpoint endpoint = resolve(options.bind, options.port);
    if (!key_file_.empty()) {
        keys_ = parse_keys(read_user_file(key_file_), key_file_);
    } else if (options.open) {
        spdlog::warn("open: anybody who can reach the port may play, and nothing is encrypted");
    } else if (!endpoint.is_loopback()) {
        throw NetworkError{"other machines can reach " + options.bind +
                           ", so give --key-file FILE (`interlock keygen FILE` makes one), "
                           "or --open to let anybody in"};
    }

    if (!enet_uses_our_layer()) {
        spdlog::warn(
            "this ENet keeps to its own system calls, as one linked with -Bsymbolic-functions does: "
            "there is no IPv6, each datagram costs a call, and setting the clock can end links");
    }
    socket_ = make_enet_server(endpoint, options.listener_limits);
    const auto clock = [] { return static_cast<std::uint64_t>(std::time(nullptr)); };
    if (!keys_.empty()) seal_ = make_sealed_server(*socket_, keys_, clock);
}

Transport& FrontDoor::transport() const {
    if (seal_) return *seal_;
    return *socket_;
}

void FrontDoor::remember_tokens_in(SqliteStorage& storage) {
    const std::vector<TokenUse> earlier = storage.take_earlier_tokens();
    if (!seal_) return;
    seal_->recall(earlier);
    seal_->on_first_use = [&storage](const TokenUse& use) { storage.keep_token(use); };
}

std::vector<Key> FrontDoor::reread_keys() {
    try {
        std::vector<Key> keys = parse_keys(read_user_file(key_file_), key_file_);
        key_file_fault_.clear();
        return keys;
    } catch (const std::exception& fault) {
        if (key_file_fault_ != fault.what()) spdlog::error("keeping the old keys: {}", fault.what());
        key_file_fault_ = fault.what();
        return {};
    }
}

void FrontDoor::adopt(std::vector<Key> keys) {
    if (keys.empty() || keys == keys_) return;
    spdlog::info("the key file changed, and now has {} {}", keys.size(), keys.size() == 1 ? "key" : "keys");
    keys_ = std::move(keys);
    seal_->set_keys(keys_);
}

}  // namespace ilk
