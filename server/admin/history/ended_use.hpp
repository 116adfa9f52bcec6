#pragma once

#include "server/room/room_state.hpp"

namespace ilk {

/// How long Moving or Acting took on the server, and who set its pace.
struct PhaseSpan {
    Tick began = never;
    Tick held_from = never;        ///< When the user said that it was over, if that was too early.
    std::optional<StepKind> kind;  ///< Nothing if the side has no such step.
    bool user_leads = false;
    bool server_leads = false;
};

/// A use from its admission on. A request that was refused outright has no phases.
struct UseCourse {
    EntityId user = EntityId::None;
    RequestNumber request = 0;
    EntityId entity = EntityId::None;
    std::uint8_t side = 0;
    std::uint8_t action = no_action;
    PhaseSpan moving;
    PhaseSpan acting;
};

struct SightLine {
    Vec3 eye{0};
    Vec3 target{0};
};

/// A use that has its verdict, or a press that found nothing to use, with all that explains it. The room will
/// have moved on by the time anybody asks.
struct EndedUse {
    UseCourse course;
    Verdict verdict;  ///< For a press, what a use of the thing under the crosshair would have met.
    bool is_missed_press = false;
    Tick ended = 0;
    std::string user_name;
    std::string entity_name;
    std::optional<SightLine> sight;

    std::string explanation;                      ///< Empty if it took effect.
    EntityId condition_pattern = EntityId::None;  ///< In which the failed condition was written.
    Lineage lineage;                              ///< Of the input that locked or forbade it.

    /// Letting go is the player's own doing, so it is no refusal.
    [[nodiscard]] bool is_refusal() const {
        return !explanation.empty() && verdict.why.reason != Reason::Cancelled;
    }
};

}  // namespace ilk
