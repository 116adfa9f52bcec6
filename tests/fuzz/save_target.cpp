#include <flatbuffers/base.h>
#include <fuzzer/FuzzedDataProvider.h>
#include <zlib.h>

#include "server/store/saves/whole_room.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tests/fuzz/playroom.hpp"
#include "tests/fuzz/target.hpp"

// An embedded server's save comes from another player's machine. Its rows are those of a database too.
// Whatever is restored must also be fit to play, and to save again.

namespace ilk::fuzz {
namespace {

/// A forger would mend the checksum too.
Bytes with_sound_checksum(std::string_view input) {
    constexpr std::size_t checksum_offset = 12;
    constexpr std::size_t header_bytes = 16;
    Bytes bytes{input.begin(), input.end()};
    if (bytes.size() <= header_bytes) return bytes;
    const uLong sum = crc32_z(0, &bytes[header_bytes], bytes.size() - header_bytes);
    flatbuffers::WriteScalar(&bytes[checksum_offset], static_cast<std::uint32_t>(sum));
    return bytes;
}

void settle(Playroom& room) {
    for (int tick = 0; !room.hub.is_settled(default_room); ++tick) {
        require(tick < 10, "a room settles");
        room.tick();
    }
}

Bytes save_of(Playroom& room) {
    settle(room);
    KeyedWorlds keyed;
    return save_whole_room(room.hub, default_room, keyed);
}

Bytes well_played_save() {
    Playroom room{busy_world()};
    room.use_everything();
    return save_of(room);
}

/// Few mutations of its bytes give an entity another field, so an input that starts with this draws such.
constexpr char forgery_mark = 'F';

class Forger {
public:
    Forger(std::string_view input, Save save) : save_{std::move(save)}, input_{input.begin(), input.end()} {}

    Save forged() {
        constexpr int most_edits = 8;
        for (int edit = 0; edit < most_edits && bytes_.remaining_bytes() > 0; ++edit) {
            EntityPatch& patch = any_patch();
            const Entity* authored = busy_world()->scene->entities.find(patch.id);
            std::vector<const Field*> fields;
            for_each_field(authored ? *authored->type : *find_class(patch.class_name),
                           [&](const Field& field) { fields.push_back(&field); });
            const Field& field = *fields[below(fields.size())];
            patch.fields.push_back({field.id, value_of(field.type)});
        }
        return save_;
    }

private:
    std::size_t below(std::size_t count) { return bytes_.ConsumeIntegralInRange<std::size_t>(0, count - 1); }
    EntityPatch& any_patch() { return save_.entities[below(save_.entities.size())].patch; }
    float number() { return bytes_.PickValueInArray({0.0F, 1.0F, -1.0F, 0.5F, 9e6F, 3e38F, -3e38F, 1e-40F}); }

    Value value_of(ValueType type) {
        static const std::vector<std::string> words = format_words();
        switch (type) {
            case ValueType::Bool:
                return bytes_.ConsumeBool();
            case ValueType::Int:
                return bytes_.PickValueInArray({0, 1, 2, 9, 300, -1, INT32_MIN, INT32_MAX});
            case ValueType::Text:
                return words[below(words.size())];
            case ValueType::Vector:
                return Vec3{number(), number(), number()};
            case ValueType::Rotation:
                return Quat{number(), number(), number(), number()};
            case ValueType::Entity:
                return bytes_.ConsumeBool() ? any_patch().id : EntityId::None;
            default:
                return number();
        }
    }

    Save save_;
    Bytes input_;
    FuzzedDataProvider bytes_{input_.data(), input_.size()};
};

void run_save(std::string_view input) {
    static const Hub reader{busy_world()};
    static const Bytes original = well_played_save();
    const bool is_forgery = input.starts_with(forgery_mark);
    WholeRoom saved;
    try {
        saved = read_whole_room(reader, is_forgery ? original : with_sound_checksum(input));
    } catch (const Malformed&) {
        return;
    }
    std::shared_ptr<const Save>& save = saved.restoration.save;
    if (is_forgery) save = std::make_shared<const Save>(Forger{input.substr(1), *save}.forged());

    Playroom room{busy_world()};
    room.is_forged = true;
    room.hub.keep_room(default_room);
    room.hub.restore(default_room, std::move(saved.restoration));
    settle(room);
    room.use_everything();
    std::ignore = save_of(room);
}

std::vector<std::string> save_seeds() {
    std::vector<std::string> seeds;
    const auto keep = [&](const Bytes& bytes) { seeds.emplace_back(bytes.begin(), bytes.end()); };
    for (const char* name : {"lever", "safe", "coin", "bag", "valve", "cart"}) {
        Playroom room{busy_world()};
        room.hub.command(default_room, {.verb = Verb::AddCharacter, .name = "cy", .at = Vec3{0}});
        room.hub.command(default_room, {.verb = Verb::Move, .target = {.name = "cy"}, .name = "cart"});
        room.honest.use(find_target(*busy_world()->scene, name)->id);
        room.tick();
        room.tick();
        keep(save_of(room));
    }
    keep(well_played_save());
    seeds.push_back(forgery_mark + std::string{"\1\2\3"});
    return seeds;
}

}  // namespace

Target save_target() {
    return {"save", run_save, save_seeds};
}

}  // namespace ilk::fuzz
