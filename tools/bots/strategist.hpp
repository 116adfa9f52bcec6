#pragma once

#include <future>
#include <list>

#include "tools/bots/ambition.hpp"
#include "tools/bots/eyes.hpp"

namespace ilk {

/// In a room with more, bots only wander.
inline constexpr std::size_t max_entities_to_plan_in = 4000;

/// Makes the bots' plans, one at a time on another thread, so that their connections stay alive meanwhile.
class Strategist {
public:
    Strategist() = default;
    Strategist(const Strategist&) = delete;
    Strategist& operator=(const Strategist&) = delete;
    ~Strategist();

    /// Nothing while it is busy, or if there is nothing to plan in. `failed_aim` is that of her last plan, if
    /// she could not carry it out.
    [[nodiscard]] std::optional<std::shared_future<BotPlan>> ask(const Eyes& eyes, const std::string& room,
                                                                 std::optional<std::uint64_t> failed_aim);
    [[nodiscard]] bool is_busy() const;

private:
    struct Ground {
        std::shared_ptr<const Level> level;
        Terrain terrain;
    };

    [[nodiscard]] Terrain& terrain_for(const Scene& scene, EntityId player);

    std::list<Ground> grounds_;  ///< The last used first.
    std::map<std::string, Habits> habits_;
    std::shared_future<BotPlan> plan_;
};

}  // namespace ilk
