#include "tools/bots/strategist.hpp"

#include "shared/use/move.hpp"
#include "tools/navigation/atlas.hpp"

namespace ilk {
namespace {

/// One that lies over nothing, and so outlasts the client's next update.
std::shared_ptr<const Scene> copy_of(const Eyes& eyes) {
    auto copy = std::make_shared<Scene>(empty_scene(eyes.scene.level));
    copy->now = static_cast<Tick>(eyes.tick);
    copy->switches = eyes.scene.switches;
    for (const EntityId id : eyes.scene.entities.all()) {
        if (is_provisional(id)) continue;
        const Entity& entity = copy->entities.put(*eyes.scene.entities.find(id));
        if (entity.wake_at != never && !entity.removed) copy->event_queue.timers.emplace(entity.wake_at, id);
        if (const Pose* pose = eyes.scene.entities.pose_of(id)) copy->entities.set_pose(id, *pose);
    }
    // A child may have come before its parent.
    for (const EntityId id : copy->entities.all()) {
        copy->entities.reindex(id);
    }
    copy->entities.forget_changes();
    return copy;
}

bool is_ready(const std::shared_future<BotPlan>& plan) {
    return plan.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace

Terrain& Strategist::terrain_for(const Scene& scene, EntityId player) {
    constexpr std::size_t most_grounds = 4;
    const auto known = std::ranges::find_if(
        grounds_, [&](const Ground& ground) { return is_same_level(*ground.level, *scene.level); });
    if (known != grounds_.end()) {
        grounds_.splice(grounds_.begin(), grounds_, known);
    } else {
        const Vec3 feet = world_feet(scene, *scene.entities.pose_of(player), scene.now);
        grounds_.push_front(
            {scene.level, {feet, [](const Entity& trigger) { return !trigger.connections.empty(); }}});
    }
    if (grounds_.size() > most_grounds) grounds_.pop_back();
    return grounds_.front().terrain;
}

std::optional<std::shared_future<BotPlan>> Strategist::ask(const Eyes& eyes, const std::string& room,
                                                           std::optional<std::uint64_t> failed_aim) {
    if (is_busy() || !eyes.scene.entities.pose_of(eyes.self) ||
        eyes.scene.entities.size() > max_entities_to_plan_in)
        return std::nullopt;
    // What keeps failing is still given up in the end.
    constexpr float forgiven = 0.7F;
    Habits& habits = habits_[room];
    if (failed_aim) habits.add(*failed_aim, -forgiven);
    const auto plan = [this, seen = copy_of(eyes), player = eyes.self, &habits] {
        return plan_something_new(seen, player, terrain_for(*seen, player), habits);
    };
    return plan_ = std::async(std::launch::async, plan).share();
}

bool Strategist::is_busy() const {
    return plan_.valid() && !is_ready(plan_);
}

Strategist::~Strategist() {
    if (plan_.valid()) plan_.wait();
}

}  // namespace ilk
