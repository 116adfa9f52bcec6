#include <cmath>
#include <limits>

#include "protocol/codec/packing.hpp"

namespace ilk {
namespace {

/// A distance may have overflowed, and a reader would take the whole batch for malformed.
float kept_finite(float number) {
    return std::isfinite(number) ? number : std::copysign(std::numeric_limits<float>::max(), number);
}

Offset<fb::Refusal> pack_refusal(Builder& builder, const Refusal& why) {
    if (!why) return {};
    return fb::CreateRefusal(builder, static_cast<fb::Reason>(why.reason), kept_finite(why.measured),
                             kept_finite(why.limit), pack(builder, why.fail), why.secret);
}

/// A later server may have more reasons, so they are passed on unchecked.
Refusal unpack_refusal(const fb::Refusal* why) {
    if (!why) return {};
    return {static_cast<Reason>(why->reason()), finite(why->measured()), finite(why->limit()),
            unpack(why->fail()), why->secret()};
}

Offset<fb::Move> pack_move(Builder& builder, const std::optional<Move>& move) {
    if (!move) return {};
    const fb::Vec3 vector = pack(move->vector.value_or(Vec3{0}));
    return fb::CreateMove(builder, static_cast<fb::MoveKind>(move->kind), pack(move->thing),
                          pack(move->to.holder), pack(builder, move->to.slot), move->to.index, move->amount,
                          pack(move->occupant), move->vector ? &vector : nullptr, move->after);
}

std::optional<Move> unpack_move(const fb::Move* move) {
    if (!move) return std::nullopt;
    return Move{.kind = static_cast<Move::Kind>(move->kind()),
                .thing = EntityId{move->thing()},
                .to = {EntityId{move->holder()}, unpack(move->slot(), max_name_bytes), move->index()},
                .amount = move->amount(),
                .occupant = EntityId{move->occupant()},
                .vector = move->vector() ? std::optional{unpack(move->vector())} : std::nullopt,
                .after = move->after()};
}

}  // namespace

Offset<fb::UsePhase> pack(Builder& builder, const UsePhase& phase) {
    const fb::PoseReport pose = pack(phase.pose.value_or(PoseReport{}));
    return fb::CreateUsePhase(builder, pack(phase.user), phase.request, pack(phase.entity),
                              static_cast<fb::Phase>(phase.phase), phase.tick, phase.side, phase.action,
                              phase.interrupted, phase.released, phase.pose ? &pose : nullptr,
                              pack(builder, phase.argument), pack_move(builder, phase.move));
}

UsePhase unpack(const fb::UsePhase& phase) {
    require(phase.request() != 0 && phase.phase() != fb::Phase::None, "a phase belongs to no use");
    require(is_known(phase.phase()), "an enumeration is out of range");
    require(phase.tick() > -never && phase.tick() < never, "a phase has an impossible time");
    return {.user = EntityId{phase.user()},
            .request = phase.request(),
            .entity = EntityId{phase.entity()},
            .side = phase.side(),
            .action = phase.action(),
            .phase = static_cast<Phase>(phase.phase()),
            .interrupted = phase.interrupted(),
            .tick = phase.tick(),
            .released = phase.released(),
            .pose = unpack_if(phase.pose()),
            .argument = unpack(phase.argument(), max_value_bytes),
            .move = unpack_move(phase.move())};
}

Offset<fb::Verdict> pack(Builder& builder, const Verdict& verdict) {
    return fb::CreateVerdict(builder, pack(verdict.user), verdict.request, pack(verdict.entity),
                             static_cast<fb::Outcome>(verdict.outcome), verdict.accepted,
                             pack_refusal(builder, verdict.why));
}

Verdict unpack(const fb::Verdict& verdict) {
    return {.user = EntityId{verdict.user()},
            .request = verdict.request(),
            .entity = EntityId{verdict.entity()},
            // Its request must still be answered, and nothing may be taken for committed.
            .outcome = known_or(verdict.outcome(), Outcome::Interrupted),
            .why = unpack_refusal(verdict.why()),
            .accepted = verdict.accepted()};
}

Offset<fb::Notice> pack(Builder& builder, const Notice& notice) {
    const fb::Cause cause = pack(notice.cause);
    return fb::CreateNotice(builder, static_cast<fb::NoticeKind>(notice.kind), pack(notice.entity),
                            pack(builder, notice.name), pack(builder, notice.value), pack(notice.activator),
                            notice.cause ? &cause : nullptr);
}

Notice unpack(const fb::Notice& notice) {
    return {.kind = static_cast<Notice::Kind>(notice.kind()),
            .entity = EntityId{notice.entity()},
            .name = unpack(notice.name()),
            .value = unpack(notice.value()),
            .activator = EntityId{notice.activator()},
            .cause = unpack(notice.cause())};
}

Offset<fb::Correction> pack(Builder& builder, const Correction& correction) {
    const fb::Pose pose = pack(correction.pose);
    return fb::CreateCorrection(builder, pack(correction.player), &pose, correction.epoch,
                                pack_refusal(builder, correction.why));
}

Correction unpack(const fb::Correction& correction) {
    return {EntityId{correction.player()}, sound(unpack(*correction.pose())), correction.epoch(),
            unpack_refusal(correction.why())};
}

Offset<fb::DebugShape> pack(Builder& builder, const DebugShape& shape) {
    const fb::Vec3 from = pack(shape.from);
    const fb::Vec3 to = pack(shape.to);
    return fb::CreateDebugShape(builder, static_cast<fb::ShapeKind>(shape.kind), &from, &to, shape.hit,
                                pack(builder, shape.label));
}

DebugShape unpack(const fb::DebugShape& shape) {
    return {static_cast<DebugShape::Kind>(shape.kind()), unpack(shape.from()), unpack(shape.to()),
            shape.hit(), unpack(shape.label())};
}

Offset<fb::Command> pack(Builder& builder, const Command& command) {
    const fb::Vec3 at = pack(command.at);
    return fb::CreateCommand(
        builder, static_cast<fb::Verb>(command.verb), command.ticket, pack(command.player.id),
        pack(builder, command.player.name), pack(command.target.id), pack(builder, command.target.name),
        pack(builder, command.name), pack(builder, command.detail), pack(builder, command.value), &at,
        command.delay, pack(builder, command.rotation), pack(builder, command.group));
}

Command unpack(const fb::Command& command) {
    // The room answers a verb that it does not know with an error.
    return {.verb = static_cast<Verb>(command.verb()),
            .ticket = command.ticket(),
            .player = {EntityId{command.player()}, unpack(command.player_name(), max_name_bytes)},
            .target = {EntityId{command.target()}, unpack(command.target_name(), max_name_bytes)},
            .name = unpack(command.name(), max_name_bytes),
            .detail = unpack(command.detail(), max_name_bytes),
            .value = unpack(command.value(), max_value_bytes),
            .at = unpack(command.at()),
            .delay = finite(command.delay()),
            .rotation = unpack(command.rotation(), max_value_bytes),
            .group = unpack(command.group(), max_name_bytes)};
}

Offset<fb::CommandResult> pack(Builder& builder, const CommandResult& result) {
    return fb::CreateCommandResult(builder, pack(result.sender), result.ticket, pack(result.entity),
                                   pack(builder, result.error));
}

CommandResult unpack(const fb::CommandResult& result) {
    return {EntityId{result.sender()}, result.ticket(), EntityId{result.entity()}, unpack(result.error())};
}

}  // namespace ilk
