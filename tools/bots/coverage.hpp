#pragma once

#include <interlock/client.hpp>
#include <map>

#include "shared/entity/state/scene.hpp"

namespace ilk {

/// What the bots have seen, reached and done between them. What was spawned under one name counts as one
/// thing.
class Coverage {
public:
    struct Action {
        std::string name;
        int tries = 0;
        bool succeeded = false;
        std::string why = "not tried";  ///< What last stood in its way.

        void note(const interlock::Verdict& verdict);
    };

    struct Thing {
        std::string name;
        std::string class_name;
        Vec3 at{0};  ///< Where it was first seen.
        int visits = 0;
        bool reached = false;
        std::map<std::pair<int, int>, Action> actions;

        /// Notes an offer that was in reach.
        Action& note(const interlock::Offer& offer);
        [[nodiscard]] bool is_exhausted() const;
    };

    /// A handle counts as its door. References last as long as the coverage does.
    Thing& of(const Scene& scene, const Entity& entity);

    [[nodiscard]] const auto& things() const { return things_; }

private:
    /// After a reload an id may mean something else, which its name then tells apart.
    std::map<std::pair<EntityId, std::string>, Thing> things_;
};

[[nodiscard]] bool is_out_of_reach(const interlock::Offer& offer);

}  // namespace ilk
