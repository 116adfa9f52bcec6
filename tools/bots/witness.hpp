#pragma once

#include <interlock/client.hpp>
#include <map>
#include <set>

namespace ilk {

/// A spectator who joins when play is over. It has predicted nothing and missed nothing, so its view is the
/// server's, and the bots' views are held against it.
class Witness {
public:
    explicit Witness(interlock::ClientConfig config);

    void update(double now);
    [[nodiscard]] bool server_is_closing() const { return server_is_closing_; }

    /// The first thing that `client` shows otherwise, or nothing. What has changed since `settled_by` is
    /// passed over: a clock or a fan never stands still for a comparison.
    [[nodiscard]] std::optional<std::string> difference(const interlock::Client& client,
                                                        double settled_by) const;

private:
    /// Each entity in words, by its number.
    using View = std::map<std::uint32_t, std::string>;

    [[nodiscard]] View view_of(const interlock::Client& client) const;

    interlock::Client client_;
    std::string absence_ = "has not got in";
    bool server_is_closing_ = false;
    std::map<std::uint32_t, std::set<std::string>> variable_names_;
    View view_;
    std::map<std::uint32_t, double> changed_at_;
};

}  // namespace ilk
