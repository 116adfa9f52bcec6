#include "server/store/recording_packing.hpp"

#include "shared/base/overloaded.hpp"

namespace ilk {
namespace {

namespace rec = fb::rec;

template <class Table>
const Table& present(const Table* table) {
    require(table != nullptr, "a record lacks its content");
    return *table;
}

Offset<rec::Save> pack_save(Builder& builder, const Save& save) {
    const auto entities = pack_each(builder, save.entities, [&](const SavedEntity& entity) {
        return rec::CreateSavedEntity(builder, pack(entity.base), pack(builder, entity.patch));
    });
    const auto uses = pack_each(builder, save.uses, [&](const SavedUse& use) {
        return rec::CreateSavedUse(builder, pack(use.user), pack(use.entity), use.side, use.action,
                                   use.effects.accepted, use.effects.engaged);
    });
    const auto staying = pack_each(builder, save.staying, [&](const StayingPlayer& player) {
        return rec::CreateStayingPlayer(builder, pack(player.id), player.on_server, player.spectator,
                                        player.guest, player.top_speed);
    });
    std::vector<rec::SavedPose> poses;
    poses.reserve(save.poses.size());
    for (const PlayerPose& standing : save.poses) {
        poses.emplace_back(pack(standing.player), pack(standing.pose));
    }
    return rec::CreateSave(builder, save.now, save.random, save.last_connection, save.allow_player_use,
                           entities, pack_all(builder, save.inputs), builder.CreateVectorOfStructs(poses),
                           uses, staying, save.ticks_before);
}

Save unpack_save(const rec::Save& packed) {
    const auto unpack_entity = [](const rec::SavedEntity& entity) {
        return SavedEntity{EntityId{entity.base()}, unpack(*entity.patch())};
    };
    const auto unpack_pose = [](const rec::SavedPose& standing) {
        return PlayerPose{EntityId{standing.player()}, sound(unpack(standing.pose()))};
    };
    const auto unpack_use = [](const rec::SavedUse& use) {
        return SavedUse{EntityId{use.user()},
                        EntityId{use.entity()},
                        use.side(),
                        use.action(),
                        {use.accepted(), use.engaged()}};
    };
    const auto unpack_staying = [](const rec::StayingPlayer& player) {
        return StayingPlayer{EntityId{player.id()}, player.on_server(), player.spectator(), player.guest(),
                             finite(player.top_speed())};
    };
    require(packed.now() >= 0 && packed.now() < last_tick && is_an_age(packed.ticks_before()),
            "a tick is out of range");
    return {.now = packed.now(),
            .random = packed.random(),
            .last_connection = packed.last_connection(),
            .allow_player_use = packed.allow_player_use(),
            .entities = unpack_each(packed.entities(), unpack_entity),
            .inputs = unpack_all(packed.inputs()),
            .poses = unpack_each(packed.poses(), unpack_pose),
            .uses = unpack_each(packed.uses(), unpack_use),
            .staying = unpack_each(packed.staying(), unpack_staying),
            .ticks_before = packed.ticks_before()};
}

Offset<rec::Join> pack_join(Builder& builder, const Join& join) {
    Offset<rec::Belongings> belongings;
    if (const std::optional<Belongings>& kept = join.belongings) {
        belongings = rec::CreateBelongings(builder, pack(builder, kept->items), pack(builder, kept->tags),
                                           pack(builder, kept->variables), pack_all(builder, kept->carried));
    }
    const fb::Vec3 at = pack(join.at.value_or(Vec3{0}));
    return rec::CreateJoin(builder, join.ticket, pack(builder, join.name), join.on_server, join.spectator,
                           join.guest, join.at ? &at : nullptr, belongings, pack(builder, join.items),
                           pack(builder, join.tags), join.last_request);
}

Join unpack_join(const rec::Join& packed) {
    Join join{.ticket = packed.ticket(),
              .name = unpack(packed.name()),
              .on_server = packed.on_server(),
              .spectator = packed.spectator(),
              .guest = packed.guest(),
              .items = unpack(packed.items()),
              .tags = unpack(packed.tags()),
              .last_request = packed.last_request()};
    if (packed.at()) join.at = unpack(packed.at());
    if (const rec::Belongings* kept = packed.belongings()) {
        join.belongings = {unpack(kept->items()), unpack(kept->tags()), unpack(kept->variables()),
                           unpack_all(kept->carried())};
    }
    return join;
}

/// A table's children must be written before it is begun, so these gather them first.
struct InputParts {
    rec::InputKind kind = rec::InputKind::Pulse;
    EntityId player = EntityId::None;
    std::optional<PoseReport> pose;
    Offset<fb::UsePhase> phase;
    std::int32_t round_trip_ms = 0;
    Offset<rec::Join> join;
    bool may_return = false;
    Offset<fb::Command> command;
    Offset<flatbuffers::String> why;
    Offset<fb::PathPart> path;
    Tick ticks = 0;
    Offset<PackedBodies> bodies;
    bool found_nothing = false;
};

struct EventParts {
    rec::EventKind kind = rec::EventKind::Notice;
    Offset<fb::Notice> notice;
    Offset<fb::UsePhase> phase;
    Offset<fb::Verdict> verdict;
    EntityId player = EntityId::None;
    std::uint32_t ticket = 0;
    Offset<flatbuffers::String> reason;
    Offset<fb::Correction> correction;
    Offset<flatbuffers::Vector<Offset<fb::DebugShape>>> shapes;
    Offset<fb::CommandResult> result;
};

}  // namespace

Offset<rec::Start> pack_start(Builder& builder, const RecordingStart& start) {
    std::vector<Offset<rec::File>> files;
    files.reserve(start.world.files.size());
    for (const auto& [path, text] : start.world.files) {
        const auto bytes =
            builder.CreateVector(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
        files.push_back(rec::CreateFile(builder, pack(builder, path), bytes));
    }
    const auto save = start.save ? pack_save(builder, *start.save) : 0;
    const auto outputs =
        builder.CreateVectorOfStrings(std::vector<std::string>{start.outputs.begin(), start.outputs.end()});
    return rec::CreateStart(builder, pack(builder, start.room), start.seed, start.rules_revision,
                            pack(builder, start.world.main), builder.CreateVector(files), save, outputs);
}

RecordingStart unpack_start(const rec::Start& packed) {
    RecordingStart start{
        unpack(packed.room()), packed.seed(), packed.rules_revision(), {unpack(packed.main_file())}};
    for (const rec::File* file : present(packed.files())) {
        const auto* text = reinterpret_cast<const char*>(file->bytes()->data());
        start.world.files[unpack(file->path())].assign(text, file->bytes()->size());
    }
    if (packed.save()) start.save = std::make_shared<Save>(unpack_save(*packed.save()));
    start.outputs.clear();
    for (const flatbuffers::String* name : present(packed.outputs())) {
        start.outputs.insert(unpack(name));
    }
    return start;
}

Offset<rec::Input> pack_room_input(Builder& builder, const RoomInput& input) {
    using Kind = rec::InputKind;
    const Overloaded gather{
        [&](const PoseInput& moved) {
            return InputParts{.player = moved.player,
                              .pose = moved.pose,
                              .path = pack(builder, moved.path),
                              .bodies = pack_bodies(builder, moved.bodies)};
        },
        [](const Stall& stall) { return InputParts{.kind = Kind::Stall, .ticks = stall.ticks}; },
        [&](const PhaseInput& said) {
            return InputParts{
                .kind = Kind::Phase, .phase = pack(builder, said.phase), .round_trip_ms = said.round_trip_ms};
        },
        [&](const Join& join) { return InputParts{.kind = Kind::Join, .join = pack_join(builder, join)}; },
        [](const Leave& leave) {
            return InputParts{.kind = Kind::Leave, .player = leave.player, .may_return = leave.may_return};
        },
        [](const DebugAim& aim) {
            return InputParts{.kind = Kind::DebugAim,
                              .player = aim.player,
                              .pose = PoseReport{aim.pose},
                              .found_nothing = aim.found_nothing};
        },
        [&](const CommandInput& given) {
            return InputParts{
                .kind = Kind::Command, .player = given.sender, .command = pack(builder, given.command)};
        },
        [&](const Suspend& suspend) {
            return InputParts{.kind = Kind::Suspend, .why = pack(builder, suspend.why)};
        },
        [&](const Complaint& complaint) {
            return InputParts{
                .kind = Kind::Complaint, .player = complaint.entity, .why = pack(builder, complaint.text)};
        },
    };
    const InputParts parts = std::visit(gather, input);
    const fb::PoseReport pose = pack(parts.pose.value_or(PoseReport{}));
    return rec::CreateInput(builder, parts.kind, pack(parts.player), parts.pose ? &pose : nullptr,
                            parts.phase, parts.round_trip_ms, parts.join, parts.may_return, parts.command,
                            parts.why, parts.path, parts.ticks, parts.bodies, parts.found_nothing);
}

RoomInput unpack_room_input(const rec::Input& packed) {
    const EntityId player{packed.player()};
    switch (packed.kind()) {
        case rec::InputKind::Pulse:
            return PoseInput{player, unpack_if(packed.pose()), unpack(packed.path()),
                             unpack_bodies(packed.bodies())};
        case rec::InputKind::Phase:
            return PhaseInput{unpack(present(packed.phase())), std::max(packed.round_trip_ms(), 0)};
        case rec::InputKind::Join:
            return unpack_join(present(packed.join()));
        case rec::InputKind::Leave:
            return Leave{player, packed.may_return()};
        case rec::InputKind::DebugAim:
            return DebugAim{player, unpack(present(packed.pose())).pose, packed.found_nothing()};
        case rec::InputKind::Command:
            return CommandInput{player, unpack(present(packed.command()))};
        case rec::InputKind::Suspend:
            return Suspend{unpack(packed.why())};
        case rec::InputKind::Stall:
            require(packed.ticks() >= 0 && packed.ticks() <= longest_stall,
                    "a stall has an impossible length");
            return Stall{packed.ticks()};
        case rec::InputKind::Complaint:
            return Complaint{player, unpack(packed.why())};
    }
    throw Malformed{"an input is of an unknown kind"};
}

Offset<rec::Event> pack_room_event(Builder& builder, const RoomEvent& event) {
    using Kind = rec::EventKind;
    const Overloaded gather{
        [&](const Notice& notice) {
            return EventParts{.kind = Kind::Notice, .notice = pack(builder, notice)};
        },
        [&](const UsePhase& phase) { return EventParts{.kind = Kind::Phase, .phase = pack(builder, phase)}; },
        [&](const Verdict& verdict) {
            return EventParts{.kind = Kind::Verdict, .verdict = pack(builder, verdict)};
        },
        [](const Joined& joined) {
            return EventParts{.kind = Kind::Joined, .player = joined.player, .ticket = joined.ticket};
        },
        [&](const Left& left) {
            return EventParts{
                .kind = Kind::Left, .player = left.player, .reason = pack(builder, left.reason)};
        },
        [&](const Correction& correction) {
            return EventParts{.kind = Kind::Correction, .correction = pack(builder, correction)};
        },
        [&](const AimShown& shown) {
            return EventParts{
                .kind = Kind::AimShown, .player = shown.player, .shapes = pack_all(builder, shown.shapes)};
        },
        [&](const CommandResult& result) {
            return EventParts{.kind = Kind::Result, .result = pack(builder, result)};
        },
    };
    const EventParts parts = std::visit(gather, event);
    return rec::CreateEvent(builder, parts.kind, parts.notice, parts.phase, parts.verdict, pack(parts.player),
                            parts.ticket, parts.reason, parts.correction, parts.shapes, parts.result);
}

RoomEvent unpack_room_event(const rec::Event& packed) {
    const EntityId player{packed.player()};
    switch (packed.kind()) {
        case rec::EventKind::Notice:
            return unpack(present(packed.notice()));
        case rec::EventKind::Phase:
            return unpack(present(packed.phase()));
        case rec::EventKind::Verdict:
            return unpack(present(packed.verdict()));
        case rec::EventKind::Joined:
            return Joined{packed.ticket(), player};
        case rec::EventKind::Left:
            return Left{player, unpack(packed.reason())};
        case rec::EventKind::Correction:
            return unpack(present(packed.correction()));
        case rec::EventKind::AimShown:
            return AimShown{player, unpack_all(packed.shapes())};
        case rec::EventKind::Result:
            return unpack(present(packed.result()));
    }
    throw Malformed{"an event is of an unknown kind"};
}

}  // namespace ilk
