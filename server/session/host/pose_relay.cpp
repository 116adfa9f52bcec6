#include "server/session/host/pose_relay.hpp"

#include <algorithm>

namespace ilk {
namespace {

constexpr float seconds_between_reminders = 0.5F;
/// With no pose to tell, clients still need the time and a sign of life.
constexpr float seconds_between_heartbeats = 0.15F;
/// So that a client that has lost several snapshots soon reads the next.
constexpr float seconds_between_whole_poses = 0.25F;
constexpr float seconds_to_set_a_clock = 3;

/// Whether the pose changed on this tick, or has stood just long enough to be taken for a last one.
bool is_worth_telling(const Track& track, const Scene& scene) {
    const Tick repeat = scene.settings().ticks_covering(0.1F);
    const std::vector<Track::Point>& history = track.history;
    for (std::size_t index = history.size(); index-- > 0 && history[index].tick >= scene.now - 2 * repeat;) {
        if (index > 0 && history[index].pose == history[index - 1].pose) continue;
        return (scene.now - history[index].tick) % repeat == 0;
    }
    return false;
}

/// All that a client may hold as the player's recent pose. None if it has not been told of several.
ShortList<RoundedPose, 16> recent_poses(const Track& track, const Scene& scene) {
    constexpr int least_tellings = 2;
    const Tick oldest = scene.now - scene.settings().ticks_covering(recent_pose_seconds);
    const std::vector<Track::Point>& history = track.history;
    ShortList<RoundedPose, 16> recent;
    int tellings = 0;
    for (std::size_t index = history.size() - 1; index-- > 0;) {
        const Track::Point& point = history[index];
        // Only the last of a tick was told.
        if (point.tick == history[index + 1].tick) continue;
        recent.push_back(rounded_pose(point.pose, scene.settings()));
        if (point.tick <= oldest) return tellings >= least_tellings ? recent : ShortList<RoundedPose, 16>{};
        if (index > 0 && point.pose != history[index - 1].pose) ++tellings;
    }
    return {};
}

}  // namespace

void PoseRelay::gather(const Room& room, std::uint32_t world_generation) {
    const Scene& scene = room.scene();
    settings_ = &scene.settings();
    whole_.tick = part_.tick = scene.now;
    whole_.world_generation = part_.world_generation = world_generation;
    whole_.poses.clear();
    codes_.clear();
    players_.clear();
    for (SharedPackets& shared : shared_) {
        shared.packets.reset();
    }
    if (!settings_->relay_poses) return;

    const bool reminds = scene.now % settings_->ticks_covering(seconds_between_reminders) == 0;
    // On two ticks running, since a pose may change on only one of them.
    const bool tells_all = reminds || scene.now % settings_->ticks_covering(seconds_between_whole_poses) < 2;
    for (const auto& [id, player] : room.state().players) {
        const Pose* pose = player.track.pose();
        if (!pose || !(reminds || is_worth_telling(player.track, scene))) continue;
        const auto recent = tells_all ? ShortList<RoundedPose, 16>{} : recent_poses(player.track, scene);
        whole_.poses.push_back({id, *pose});
        codes_.push_back(pose_code(id, rounded_pose(*pose, *settings_), recent));
        players_.push_back(id);
    }
}

std::span<const Bytes> PoseRelay::write_chosen(PacketWriter& writer, std::uint32_t revision) {
    if (revision >= 2) return writer.write(part_, chosen_);
    part_.poses.clear();
    for (const PoseCode* code : chosen_) {
        part_.poses.push_back(whole_.poses[static_cast<std::size_t>(code - codes_.data())]);
    }
    return writer.write(part_, *settings_);
}

std::span<const Bytes> PoseRelay::packets_for(const InterestSet* interest_set, Tick since_welcome,
                                              std::uint32_t revision) {
    const auto needs_the_time = [&] {
        return since_welcome <= settings_->ticks_covering(seconds_to_set_a_clock) ||
               whole_.tick % settings_->ticks_covering(seconds_between_heartbeats) == 0;
    };
    chosen_.clear();
    if (!interest_set) {
        if (codes_.empty() && !needs_the_time()) return {};
        auto& [writer, packets] = shared_[revision - 1];
        if (packets) return *packets;
        std::ranges::transform(codes_, std::back_inserter(chosen_),
                               [](const PoseCode& code) { return &code; });
        return packets.emplace(write_chosen(writer, revision));
    }

    auto found = players_.begin();
    for (const EntityId player : interest_set->players) {
        found = std::lower_bound(found, players_.end(), player);
        if (found != players_.end() && *found == player)
            chosen_.push_back(&codes_[static_cast<std::size_t>(found - players_.begin())]);
    }
    if (chosen_.empty() && !needs_the_time()) return {};
    return write_chosen(part_writer_, revision);
}

}  // namespace ilk
