#pragma once

#include <unordered_map>

#include "tools/planning/search.hpp"

namespace ilk {

/// How much the bots of one room have lately set out to do each thing. It fades, so they play each round
/// anew.
class Habits {
public:
    [[nodiscard]] float of(std::uint64_t aim) const;
    void add(std::uint64_t aim, float times);
    void fade_to(double seconds);

private:
    std::unordered_map<std::uint64_t, float> times_;
    double faded_at_ = 0;
};

struct BotPlan {
    std::vector<Deed> deeds;
    std::uint64_t aim = 0;
};

/// Searches a little way on from what a client sees, for what the bots have done least: an action, or a
/// lasting change to the world. It counts that among the habits, so that the next bot looks for something
/// else.
[[nodiscard]] BotPlan plan_something_new(const std::shared_ptr<const Scene>& seen, EntityId player,
                                         Terrain& terrain, Habits& habits);

}  // namespace ilk
