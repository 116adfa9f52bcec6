#include "tools/bots/witness.hpp"

#include <sstream>

#include "tools/bots/eyes.hpp"

namespace ilk {
namespace {

interlock::ClientConfig as_spectator(interlock::ClientConfig config) {
    config.spectator = true;
    return config;
}

void describe(std::ostream& words, const interlock::EntityInfo& info) {
    words << info.class_name << " '" << info.name << "' " << info.state << (info.solid ? ", solid" : "")
          << (info.usable ? ", usable" : "");
}

void describe_place(std::ostream& words, const interlock::EntityInfo& info, const Eyes& eyes) {
    // No two screens show the same instant of a move.
    const Motion& motion = eyes.scene.entities.find(EntityId{info.number})->motion;
    if (motion.moving_at(eyes.tick)) {
        words << ", moving to " << motion.to;
        return;
    }
    words << ", position " << info.position;
    // Players' poses are only drawn, and may be lost. So is the place of whatever they carry.
    if (!info.has_body && info.parent == interlock::Entity::None) {
        words << ", at " << info.at.x << ' ' << info.at.y << ' ' << info.at.z;
    }
}

/// With a view range, the server owes a player only what is near it.
bool must_be_known(const Eyes& witness, EntityId id, const Eyes& player) {
    const float range = witness.scene.settings().view_range;
    if (range == 0) return true;
    const Entity& entity = *witness.scene.entities.find(id);
    const Pose* viewer = player.scene.entities.pose_of(player.self);
    if (!viewer) return false;

    std::optional<Box> bounds = witness.scene.entities.bounds_of(entity);
    if (const Pose* carrier = witness.scene.entities.pose_of(carrier_of(witness.scene, entity))) {
        bounds = Box::around(world_feet(witness.scene, *carrier, witness.tick), Vec3{0});
    }
    return bounds &&
           bounds->touches(Box::around(world_feet(player.scene, *viewer, player.tick), Vec3{range}));
}

}  // namespace

Witness::Witness(interlock::ClientConfig config) : client_{as_spectator(std::move(config))} {}

void Witness::update(double now) {
    for (const interlock::Event& event : client_.update(now)) {
        event.match([&](const interlock::Connected&) { absence_.clear(); },
                    [&](const interlock::Disconnected& lost) {
                        absence_ = "is out: " + std::string{lost.text};
                        server_is_closing_ = lost.farewell == interlock::Farewell::Shutdown;
                    },
                    [&](const interlock::VariableChanged& variable) {
                        const auto info = client_.entity(variable.entity);
                        if (info && !info->has_body) variable_names_[info->number].emplace(variable.name);
                    });
    }

    View view = view_of(client_);
    const bool is_first_view = view_.empty();
    for (const auto& [number, words] : view) {
        const auto before = view_.extract(number);
        if (!is_first_view && (!before || before.mapped() != words)) changed_at_[number] = now;
    }
    for (const auto& [number, words] : view_) {
        changed_at_[number] = now;
    }
    view_ = std::move(view);
}

Witness::View Witness::view_of(const interlock::Client& client) const {
    std::multiset<interlock::Entity> used;
    for (const interlock::UseInfo& use : client.uses()) {
        used.insert(use.entity);
    }

    View view;
    for (const interlock::Entity entity : client.entities()) {
        const auto info = client.entity(entity);
        if (!info || info->removed) continue;
        std::ostringstream words;
        describe(words, *info);
        describe_place(words, *info, eyes_of(client));
        words << ", " << used.count(entity) << " using it";
        if (const auto names = variable_names_.find(info->number); names != variable_names_.end()) {
            for (const std::string& name : names->second) {
                words << ", " << name << " = " << client.variable(entity, name).text();
            }
        }
        view[info->number] = words.str();
    }
    return view;
}

std::optional<std::string> Witness::difference(const interlock::Client& client, double settled_by) const {
    if (!absence_.empty()) return "cannot be compared, as the spectator " + absence_;
    const auto is_restless = [&](std::uint32_t number) {
        const auto changed = changed_at_.find(number);
        return changed != changed_at_.end() && changed->second > settled_by;
    };

    View shown = view_of(client);
    for (const auto& [number, truth] : view_) {
        const auto seen = shown.extract(number);
        if (is_restless(number) || (seen && seen.mapped() == truth)) continue;
        if (!seen && !must_be_known(eyes_of(client_), EntityId{number}, eyes_of(client))) continue;
        return "shows " + (seen ? seen.mapped() : "nothing") + " where the server has " + truth;
    }
    for (const auto& [number, ghost] : shown) {
        if (!is_restless(number)) return "shows " + ghost + " where the server has nothing";
    }
    return std::nullopt;
}

}  // namespace ilk
