#pragma once

#include "server/admin/history/ended_use.hpp"
#include "server/admin/history/histories.hpp"
#include "server/admin/history/ring.hpp"

namespace ilk {

/// An output that fired, or a problem in the wiring.
struct Firing {
    Tick tick = 0;
    EntityId entity = EntityId::None;
    std::string name;
};

using SharedUse = std::shared_ptr<const EndedUse>;

/// A room's recent past. It is always kept, since the inspector is opened after the use that went wrong.
class Journal {
public:
    /// Call it after every step.
    void note(const RoomState& room, std::span<const RoomInput> inputs, std::span<const RoomEvent> events);

    [[nodiscard]] const std::vector<UseCourse>& running() const { return running_; }
    /// Those with a verdict.
    [[nodiscard]] const auto& ended() const { return ended_; }
    /// With presses that found nothing. Uses that take effect do not push them out.
    [[nodiscard]] const auto& refusals() const { return refusals_; }
    [[nodiscard]] const std::vector<SharedUse>& refusals_of_last_step() const {
        return refusals_of_last_step_;
    }
    [[nodiscard]] const auto& outputs() const { return outputs_; }
    [[nodiscard]] const auto& problems() const { return problems_; }
    [[nodiscard]] const Histories& histories() const { return histories_; }

private:
    [[nodiscard]] UseCourse* find_running(EntityId user, RequestNumber request);
    void note_phase(const RoomState& room, const UsePhase& phase);
    void note_verdict(const RoomState& room, std::span<const RoomInput> inputs, const Verdict& verdict);
    void note_refusal(const SharedUse& use);
    void note_notice(Tick now, const Notice& notice);

    std::vector<UseCourse> running_;
    Ring<EndedUse, 128> ended_;
    Ring<SharedUse, 128> refusals_;
    std::vector<SharedUse> refusals_of_last_step_;
    Ring<Firing, 64> outputs_;
    Ring<Firing, 8> problems_;
    Histories histories_;
};

}  // namespace ilk
