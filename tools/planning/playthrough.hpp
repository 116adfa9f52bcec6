#pragma once

#include "tools/planning/codes.hpp"
#include "tools/planning/deed.hpp"
#include "tools/scenario/character.hpp"

namespace ilk {

inline constexpr std::size_t max_crew = 8;

/// "ana", "ben" and so on, for as many as come to join.
[[nodiscard]] std::string crew_name(std::size_t number);

struct CrewMember {
    std::string name;
    EntityId id = EntityId::None;
    Character character;
    bool has_acted = false;
};

struct DoneDeed {
    Deed deed;
    double seconds = 0;
    std::string text;  ///< "ana uses front_door".
};

/// What has happened since it was last taken out.
struct PlayLog {
    std::vector<Step> steps;
    std::vector<DoneDeed> deeds;
    std::vector<Verdict> verdicts;
    std::set<std::pair<EntityId, std::string>> outputs;  ///< That have fired, by pattern.
};

/// A real room, and a crew that plays in it by a scenario's steps. Its players are characters on the server,
/// so that a copy has the same future, and they keep to what a client may do.
class Playthrough {
public:
    /// `players` join a new room. `influence` and the goal must outlive every copy.
    Playthrough(std::shared_ptr<const Scene> world, std::uint64_t seed, std::size_t players,
                const Influence& influence, std::span<const GoalPart> goal);
    /// One player goes on alone from `seen`, in which the others stand still.
    Playthrough(const std::shared_ptr<const Scene>& seen, EntityId player, const Influence& influence);

    /// It takes effect on the next tick.
    void take(std::size_t player, StepType type, Table keys = {});
    void tick();
    void wait(float seconds);
    /// Takes each step at its time, and goes on to the tick `until`.
    void replay(std::span<const Step> steps, Tick until);

    [[nodiscard]] const Scene& scene() const { return room_.scene(); }
    [[nodiscard]] const std::vector<CrewMember>& crew() const { return crew_; }
    [[nodiscard]] const Entity& body_of(std::size_t player) const;
    [[nodiscard]] const Player& session_of(std::size_t player) const;
    [[nodiscard]] const Vec3& feet_of(std::size_t player) const {
        return crew_[player].character.pose().feet;
    }
    /// Whether she has a use, or a request that has no verdict.
    [[nodiscard]] bool is_busy(std::size_t player) const;
    /// How a step of hers names the entity.
    [[nodiscard]] std::string name_for(std::size_t player, const Entity& entity) const;

    /// Of the next step.
    [[nodiscard]] double seconds() const;
    [[nodiscard]] const GoalWatch& goal() const { return goal_; }
    /// The goal is met, or the room has moved on to another level. Time then stands still.
    [[nodiscard]] bool is_over() const { return goal_.is_met() || has_left_the_level_; }
    [[nodiscard]] const Codes& codes() const { return codes_; }
    /// On how many ticks the world has drawn on chance.
    [[nodiscard]] int draws() const { return draws_; }

    PlayLog log;

private:
    void join(std::size_t player);
    void take_step(std::size_t player, const Step& step);
    void send_pose(const CrewMember& member);
    void hear(const RoomEvent& event);
    void move_on(CrewMember& member);

    const Influence* influence_;
    Room room_;
    std::vector<CrewMember> crew_;
    std::vector<RoomInput> inputs_;
    GoalWatch goal_;
    Codes codes_;
    std::size_t have_joined_ = 0;
    int draws_ = 0;
    bool has_left_the_level_ = false;
};

}  // namespace ilk
