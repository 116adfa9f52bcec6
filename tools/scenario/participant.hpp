#pragma once

// What a scenario's player does on her own machine, whether her link is simulated or real.

#include "client-sdk/core/client.hpp"
#include "tools/scenario/character.hpp"
#include "tools/scenario/scenario.hpp"

namespace ilk {

/// Stands in for the game's physics: it takes a body that the player owns along a straight line.
struct Steering {
    EntityId body = EntityId::None;
    Vec3 to{0};
    float speed = 0;
};

/// One of a scenario's players, with its machine.
struct Participant {
    PlayerSpec spec;  ///< Its `link` is kept up to date.
    Character character;
    SimulatedClient* link = nullptr;
    std::unique_ptr<Client> client;  ///< Null before it joins, and for a character on the server.

    std::optional<Steering> steering;
    bool joined = false;
    bool has_body = false;
    bool dropped = false;
    double stalled_until = 0;
    double bad_poses_until = 0;
    double paused_until = 0;
    std::vector<Step> put_off;  ///< Until its pause is over.

    std::int64_t frames = 0;
    double updated_at = 0;
    int level =
        0;  ///< Of the rooms that the run has opened, the last that a character on the server entered.

    [[nodiscard]] bool connected() const {
        return client && !dropped && client->status() == ClientStatus::Connected;
    }
};

/// Moves her character on to `now`, and updates her client.
void run_frame(Participant& who, double now);
void report_pose(const Participant& who, double now);
/// What her game does about an event.
void heed(Participant& who, const ClientEvent& event);

/// Gives what went wrong, or nothing. A name that her client has never seen is looked up in `elsewhere`.
[[nodiscard]] std::string take_on_client(Participant& who, const Step& step, double now,
                                         const Scene& elsewhere);

/// Whether it is her link's step, and not her game's.
[[nodiscard]] bool is_on_link(StepType type);
/// `link` with the keys that the step gives.
[[nodiscard]] LinkConditions changed_link(const LinkConditions& link, const Step& step);

}  // namespace ilk
