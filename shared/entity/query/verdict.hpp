#pragma once

#include <optional>
#include <string>

#include "shared/base/ids.hpp"

namespace ilk {

enum class Outcome : std::uint8_t { Committed, Interrupted, Rejected };

enum class Reason : std::uint8_t {
    None,
    Busy,
    Gone,
    Unusable,
    OutOfRange,
    Blocked,
    Condition,
    Overloaded,
    Cancelled,
    Server,
    Timeout,
    Disconnected,
    Removed,
};

/// Which of an entity's conditions.
struct ConditionPlace {
    std::uint8_t side = 0;
    std::optional<std::uint8_t> action;  ///< Nothing for a condition of the side itself.
    std::uint16_t index = 0;

    bool operator==(const ConditionPlace&) const = default;
};

/// Why a use may not start or go on, with the numbers behind it: "3.1 m, limit 2 m".
struct Refusal {
    Reason reason = Reason::None;
    float measured = 0;
    float limit = 0;
    std::string fail;     ///< The failed condition's key.
    bool secret = false;  ///< The numbers would tell of a secret, and stay on the server.
    /// For whoever explains the refusal. These stay on the machine that tested it, and equality ignores them.
    std::optional<ConditionPlace> condition;
    EntityId condition_owner = EntityId::None;  ///< The verdict's entity, or a container that that is in.

    explicit operator bool() const { return reason != Reason::None; }
    bool operator==(const Refusal& other) const {
        return reason == other.reason && measured == other.measured && limit == other.limit &&
               fail == other.fail && secret == other.secret;
    }
};

/// The server's one answer to a request.
struct Verdict {
    EntityId user = EntityId::None;
    RequestNumber request = 0;
    EntityId entity = EntityId::None;
    Outcome outcome = Outcome::Committed;
    Refusal why;
    bool accepted = false;  ///< Whether the entity took the use. A locked door is used, and does not.

    bool operator==(const Verdict&) const = default;
};

[[nodiscard]] std::string_view name_of(Outcome outcome);
[[nodiscard]] std::string_view name_of(Reason reason);

}  // namespace ilk
