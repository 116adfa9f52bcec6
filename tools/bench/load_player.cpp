#include "tools/bench/load_player.hpp"

#include <utility>

namespace ilk {
namespace {

constexpr int frames_per_pose_update = 3;

}  // namespace

LoadPlayer::LoadPlayer(std::unique_ptr<ClientTransport> transport, const std::string& room, int seat)
    : transport_(std::move(transport)),
      link_(*transport_, {.room = room, .reconnects = false}),
      seat_(seat) {}

void LoadPlayer::play_frame(const Workload& workload, LoadTally& tally) {
    // It looks at its socket only when it has something to say, which is what lets one core play thousands.
    const bool has_a_pose_due = (frame_ + seat_) % frames_per_pose_update == 0;
    if (is_playing() && !has_a_pose_due && stride_of(workload, seat_, frame_).reaches == Phase::None) {
        ++frame_;
        return;
    }
    link_.pass_time(1.0 / load_frame_rate);
    while (const std::optional<ServerLink::Message> message = link_.receive()) {
        if (const auto* snapshot = std::get_if<Snapshot>(&*message)) {
            if (std::exchange(heard_tick_, snapshot->tick) != snapshot->tick) ++tally.snapshots;
        } else {
            hear(std::get<ServerBatch>(*message), tally);
        }
    }
    if (link_.status() == ClientStatus::Closed || link_.status() == ClientStatus::Reconnecting) {
        throw std::runtime_error{"a player lost its link. " + link_.farewell().text};
    }
    if (is_playing()) speak(stride_of(workload, seat_, frame_++));
    link_.flush();
}

void LoadPlayer::hear(const ServerBatch& batch, LoadTally& tally) {
    if (batch.welcome) report_.epoch = batch.welcome->epoch;
    if (batch.correction) {
        report_.epoch = batch.correction->epoch;
        ++tally.refused;
    }
    for (const Verdict& verdict : batch.verdicts) {
        ++(verdict.outcome == Outcome::Committed ? tally.committed : tally.refused);
        answered_ = verdict.request;
    }
    tally.phases += std::ssize(batch.phases);
}

PathPart LoadPlayer::path_to_here() {
    const auto clock_ms = static_cast<std::uint32_t>(frame_ * 1000 / load_frame_rate);
    return {{{report_.pose, ++report_.sequence, clock_ms, heard_tick_}}, report_.epoch};
}

void LoadPlayer::speak(const Stride& stride) {
    report_.pose = stride.pose;
    if (stride.reaches == Phase::Moving) ++request_;
    if (stride.reaches != Phase::None && request_ > 0) {
        const PathPart path = path_to_here();
        pinned_ = report_.sequence;
        link_.send(ClientBatch{.phases = {{.request = request_,
                                           .entity = stride.passing,
                                           .phase = stride.reaches,
                                           .tick = static_cast<double>(heard_tick_),
                                           .pose = report_}},
                               .path = path});
    }
    if ((frame_ - 1 + seat_) % frames_per_pose_update == 0) {
        PathPart path = path_to_here();
        path.follows = pinned_;
        link_.send(PoseUpdate{.pose = report_, .answered = answered_, .path = path});
    }
}

}  // namespace ilk
