#include <algorithm>
#include <sstream>

#include "server/store/replayer.hpp"
#include "tools/scenario/referee/audit.hpp"

namespace ilk {
namespace {

/// The room's recording verifies, and a copy of the room, taken on a tick that the seed picks, has the same
/// future.
class ReplayAudit final : public Audit {
public:
    using Audit::Audit;

    void room_opened(const Harness& /*run*/) override {
        conclude();
        const OpenRoom& open = run_.open_room();
        append_start(recording_,
                     {.room = open.name, .seed = open.seed, .world = open.world->source, .save = open.save});
        const auto ticks =
            static_cast<std::size_t>(run_.scenario().run_for * run_.scene().settings().tick_rate);
        copy_at_ = static_cast<Tick>(Random{run_.scenario().seed}.below(ticks + 1));
    }

    void room_stepped(const Harness& /*run*/, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override {
        const Room& room = run_.open_room().room;
        append_step(recording_, room, inputs, events);
        events_ += events.size();
        if (copy_ && (!std::ranges::equal(copy_->step(inputs), events) || copy_->digest() != room.digest())) {
            report(Invariant::Determinism,
                   "a copy of the room from tick " + std::to_string(copy_at_) + " went its own way");
        }
        if (room.scene().now == copy_at_) copy_.emplace(room);
    }

    void conclude() override {
        try {
            if (!recording_.empty()) verify();
        } catch (const Malformed& fault) {
            report(Invariant::Determinism, std::string{"the recording cannot be read: "} + fault.what());
        }
        recording_.clear();
        events_ = 0;
        copy_.reset();
    }

private:
    void verify() {
        std::istringstream file{std::string{recording_.begin(), recording_.end()}};
        Replayer replayer{file};
        std::size_t replayed = 0;
        while (replayer.step()) {
            replayed += replayer.recorded().events.size();
            if (!replayer.difference()) continue;
            report(Invariant::Determinism,
                   "the recording differs at tick " + std::to_string(replayer.recorded().tick));
            return;
        }
        if (replayed != events_) report(Invariant::Determinism, "the recording lacks events");
    }

    Bytes recording_;
    std::size_t events_ = 0;
    Tick copy_at_ = 0;
    std::optional<Room> copy_;
};

}  // namespace

std::unique_ptr<Audit> make_replay_audit(const Harness& run, std::optional<Breach>& breach) {
    return std::make_unique<ReplayAudit>(run, breach);
}

}  // namespace ilk
