#include <algorithm>

#include "tools/scenario/referee/audit.hpp"

namespace ilk {
namespace {

/// Copies the room on a tick that the seed picks, and gives the copy the same inputs from then on.
class TwinAudit final : public Audit {
public:
    using Audit::Audit;

    void room_opened(const Harness& /*run*/) override {
        twin_.reset();
        const auto ticks =
            static_cast<std::size_t>(run_.scenario().run_for * run_.scene().settings().tick_rate);
        copy_at_ = static_cast<Tick>(Random{run_.scenario().seed}.below(ticks + 1));
    }

    void room_stepped(const Harness& /*run*/, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override {
        const Room& room = run_.open_room().room;
        if (twin_ && (!std::ranges::equal(twin_->step(inputs), events) || twin_->digest() != room.digest())) {
            report(Invariant::Determinism,
                   "a copy of the room from tick " + std::to_string(copy_at_) + " went its own way");
        }
        if (room.scene().now == copy_at_) twin_.emplace(room);
    }

private:
    Tick copy_at_ = 0;
    std::optional<Room> twin_;
};

}  // namespace

std::unique_ptr<Audit> make_twin_audit(const Harness& run, std::optional<Breach>& breach) {
    return std::make_unique<TwinAudit>(run, breach);
}

}  // namespace ilk
