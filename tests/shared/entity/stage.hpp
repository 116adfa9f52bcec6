#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "shared/entity/entity_class.hpp"
#include "shared/entity/world.hpp"

namespace ilk::test {

/// A scene with no room or network around it, for telling stories about entities.
struct Stage {
    explicit Stage(const Settings& settings = {}, std::vector<Solid> solids = {})
        : scene(empty_scene(std::make_shared<Level>(settings, std::move(solids)))) {}

    Entity& add(std::string_view class_name, std::string name, const Table& keys = {}) {
        const EntityClass* type = find_class(class_name);
        REQUIRE(type);
        Entity entity = make_entity(*type);
        entity.name = std::move(name);
        for (const auto& [key_name, value] : keys) {
            const Field* described = find_field(*type, key_name);
            REQUIRE_MESSAGE(described, key_name);
            described->set(entity, convert(value, described->type).value());
        }
        return scene.entities.add(std::move(entity));
    }

    EntityId add_player(std::string name, const Vec3& feet = Vec3{0}) {
        const EntityId id = add("player", std::move(name)).id;
        scene.entities.set_pose(id, {.feet = feet, .eye_height = scene.settings().eye_height});
        return id;
    }

    void start() { finish_world(scene); }

    void wait(float seconds) {
        world.run_due();
        for (Tick left = scene.settings().nearest_ticks(seconds); left > 0; --left) {
            ++scene.now;
            world.run_due();
        }
    }

    [[nodiscard]] long fired(std::string_view output) const {
        return std::ranges::count_if(notices, [&](const Notice& notice) {
            return notice.kind == Notice::Kind::Output && notice.name == output;
        });
    }

    Scene scene;
    Notices notices;
    Dispatcher world{scene, notices};
};

}  // namespace ilk::test
