#include "protocol/pose_codes.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/codec/packing.hpp"

namespace ilk {
namespace {

constexpr double rounded_steps_per_metre = 128;
constexpr float rounded_view_steps = 127;
constexpr float rounded_eye_steps = 128;

/// How much of a coordinate a code has. The first byte has two bits of this for each axis, and then these
/// flags.
enum class Digits : std::uint8_t { None, LowByte, LowTwoBytes, All };
constexpr unsigned look_flag = 1U << 6U;
constexpr unsigned ground_flag = 1U << 7U;
constexpr unsigned all_axes = 0x3f;

constexpr std::size_t longest_player_number = 5;

/// The library's own rounding is a call, and this runs for every relayed pose.
std::int64_t nearest_whole(double number) {
    constexpr double farthest = 1e15;
    return static_cast<std::int64_t>(std::clamp(number, -farthest, farthest) + std::copysign(0.5, number));
}

std::uint8_t* put_number(std::uint8_t* out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        *out++ = static_cast<std::uint8_t>(number | 0x80U);
    }
    *out++ = static_cast<std::uint8_t>(number);
    return out;
}

std::uint8_t take_byte(Packet& bytes) {
    require(!bytes.empty(), "a pose is cut short");
    const std::uint8_t byte = bytes.front();
    bytes = bytes.subspan(1);
    return byte;
}

std::uint64_t take_long_number(Packet& bytes) {
    constexpr unsigned most_bits = 56;
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        require(shift < most_bits, "a pose is out of range");
        const std::uint8_t byte = take_byte(bytes);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return number;
    }
}

Digits digits_for(std::size_t axis, const RoundedPose& pose, std::span<const RoundedPose> recent) {
    std::int64_t farthest = 0;
    for (const RoundedPose& earlier : recent) {
        farthest = std::max(farthest, std::abs(pose.feet[axis] - earlier.feet[axis]));
    }
    if (recent.empty() || farthest > std::numeric_limits<std::int16_t>::max()) return Digits::All;
    if (farthest > std::numeric_limits<std::int8_t>::max()) return Digits::LowTwoBytes;
    return farthest > 0 ? Digits::LowByte : Digits::None;
}

std::uint8_t* put_coordinate(std::uint8_t* out, Digits digits, std::int64_t steps) {
    const auto bits = static_cast<std::uint64_t>(steps);
    if (digits == Digits::All) return put_number(out, steps < 0 ? ~bits * 2 + 1 : bits * 2);
    if (digits >= Digits::LowByte) *out++ = static_cast<std::uint8_t>(bits);
    if (digits == Digits::LowTwoBytes) *out++ = static_cast<std::uint8_t>(bits >> 8U);
    return out;
}

/// Of all that end in the code's digits, the nearest to `earlier`.
std::int64_t take_coordinate(Packet& bytes, Digits digits, std::int64_t earlier) {
    if (digits == Digits::None) return earlier;
    if (digits == Digits::All) {
        const std::uint64_t folded = take_long_number(bytes);
        return static_cast<std::int64_t>(folded % 2 == 0 ? folded / 2 : ~(folded / 2));
    }
    const std::int64_t low = take_byte(bytes);
    if (digits == Digits::LowByte) return earlier + static_cast<std::int8_t>(low - earlier);
    return earlier + static_cast<std::int16_t>(low + take_byte(bytes) * std::int64_t{256} - earlier);
}

}  // namespace

RoundedPose rounded_pose(const Pose& pose, const Settings& settings) {
    const double steps = rounded_steps_per_metre / settings.metre;
    const auto byte_of = [](float number) { return static_cast<std::uint8_t>(nearest_whole(number)); };
    const Vec3 view = pose.view * rounded_view_steps;
    const float eye = std::clamp(pose.eye_height / settings.eye_height * rounded_eye_steps, 0.0F, 255.0F);
    return {{nearest_whole(pose.feet.x * steps), nearest_whole(pose.feet.y * steps),
             nearest_whole(pose.feet.z * steps)},
            {byte_of(view.x), byte_of(view.y), byte_of(view.z), byte_of(eye)},
            pose.ground};
}

Pose pose_of(const RoundedPose& rounded, const Settings& settings) {
    const auto part = [&](std::size_t axis) { return static_cast<std::int8_t>(rounded.look[axis]); };
    const glm::dvec3 feet{rounded.feet[0], rounded.feet[1], rounded.feet[2]};
    return {.feet = feet * (settings.metre / rounded_steps_per_metre),
            .view = unit_or({part(0), part(1), part(2)}, Pose{}.view),
            .eye_height = static_cast<float>(rounded.look[3]) / rounded_eye_steps * settings.eye_height,
            .ground = rounded.ground};
}

PoseCode pose_code(EntityId player, const RoundedPose& pose, std::span<const RoundedPose> recent) {
    const auto has_changed = [&](auto member) {
        return recent.empty() || std::ranges::any_of(recent, [&](const RoundedPose& earlier) {
                   return earlier.*member != pose.*member;
               });
    };
    PoseCode code{player};
    std::uint8_t* out = &code.bytes[1];
    unsigned flags = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
        const Digits digits = digits_for(axis, pose, recent);
        flags |= static_cast<unsigned>(digits) << (2 * axis);
        out = put_coordinate(out, digits, pose.feet[axis]);
    }
    if (has_changed(&RoundedPose::look)) {
        flags |= look_flag;
        out = std::ranges::copy(pose.look, out).out;
    }
    if (has_changed(&RoundedPose::ground)) {
        flags |= ground_flag;
        out = put_number(out, pack(pose.ground));
    }
    code.bytes[0] = static_cast<std::uint8_t>(flags);
    code.size = static_cast<std::uint8_t>(out - code.bytes.data());
    return code;
}

std::size_t write_pose_codes(std::span<const PoseCode* const>& left, std::span<std::uint8_t> out) {
    std::uint8_t* next = out.data();
    const std::uint8_t* const last_start =
        out.data() + out.size() - longest_player_number - sizeof(PoseCode::bytes);
    for (std::uint32_t previous = 0; !left.empty() && next <= last_start; left = left.subspan(1)) {
        const PoseCode& code = *left.front();
        next = put_number(next, pack(code.player) - previous);
        previous = pack(code.player);
        std::ranges::copy(code.bytes, next);
        next += code.size;
    }
    return static_cast<std::size_t>(next - out.data());
}

void PoseCodeReader::keep(EntityId player, const LastPose& pose) {
    // Far more than a room has. Those who are still there are soon told of in full.
    constexpr std::size_t most_players = 8192;
    if (last_.size() >= most_players) last_ = {};
    const LastPose* known = last_.find(player);
    if (!known || known->tick <= pose.tick) last_.put(player, pose);
}

void PoseCodeReader::note(const PlayerPose& standing, Tick tick, const Settings& settings) {
    keep(standing.player, {tick, rounded_pose(standing.pose, settings)});
}

void PoseCodeReader::read(Packet codes, Tick tick, const Settings& settings, std::vector<PlayerPose>& poses) {
    const Tick oldest = tick - settings.ticks_covering(recent_pose_seconds);
    for (std::uint32_t number = 0; !codes.empty();) {
        number += static_cast<std::uint32_t>(take_long_number(codes));
        const EntityId player{number};
        const LastPose* last = last_.find(player);
        const bool has_recent = last && last->tick >= oldest && last->tick <= tick;
        RoundedPose pose = has_recent ? last->pose : RoundedPose{};

        const unsigned flags = take_byte(codes);
        for (unsigned axis = 0; axis < 3; ++axis) {
            pose.feet[axis] =
                take_coordinate(codes, static_cast<Digits>(flags >> (2 * axis) & 3U), pose.feet[axis]);
        }
        if ((flags & look_flag) != 0) std::ranges::generate(pose.look, [&] { return take_byte(codes); });
        if ((flags & ground_flag) != 0)
            pose.ground = EntityId{static_cast<std::uint32_t>(take_long_number(codes))};

        const bool stands_alone = flags == (all_axes | look_flag | ground_flag);
        if (!has_recent && !stands_alone) continue;
        keep(player, {tick, pose});
        poses.push_back({player, pose_of(pose, settings)});
    }
}

}  // namespace ilk
