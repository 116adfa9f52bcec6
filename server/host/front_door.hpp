#pragma once

#include "protocol/enet/enet_server.hpp"
#include "protocol/seal/sealed_server.hpp"
#include "server/database/sqlite_storage.hpp"
#include "server/host/server_options.hpp"

namespace ilk {

/// The socket that players come in by, sealed if the server has keys.
class FrontDoor {
public:
    /// Throws if other machines could reach it and the options neither give keys nor say that it is open.
    explicit FrontDoor(const ServerOptions& options);

    [[nodiscard]] Transport& transport() const;
    [[nodiscard]] const EnetServer& socket() const { return *socket_; }
    /// Null without keys.
    [[nodiscard]] const SealedServer* seal() const { return seal_.get(); }
    /// The first mints tokens.
    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

    /// Has `storage` keep the tokens that are used, and takes those that it has from earlier runs.
    void remember_tokens_in(SqliteStorage& storage);

    /// Gives nothing if the key file is unreadable now, and says so once. For any one thread.
    [[nodiscard]] std::vector<Key> reread_keys();
    void adopt(std::vector<Key> keys);

private:
    std::string key_file_;
    std::string key_file_fault_;
    std::vector<Key> keys_;
    std::unique_ptr<EnetServer> socket_;
    std::unique_ptr<SealedServer> seal_;
};

}  // namespace ilk
