#include "tools/check/review.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/wiring/spawning.hpp"
#include "tools/check/idle_things.hpp"
#include "tools/check/loops.hpp"
#include "tools/check/slips.hpp"

namespace ilk {
namespace {

/// What comes of sending one input to one target.
struct Delivery {
    bool reaches_any = false;
    std::set<std::string, NameOrder> cue_classes;
    /// A class of ours that has no such input, if none of the targets has or expects it.
    const EntityClass* lacking = nullptr;
};

bool lists_as_cue(const Entity& entity, std::string_view input) {
    const auto is_it = [&](const std::string& cue) { return cue != "*" && matches_name(cue, input); };
    return std::ranges::any_of(entity.blueprint->cues, is_it);
}

bool expects(const Entity& entity, std::string_view input) {
    return entity.type->passes_inputs || lists_as_cue(entity, input);
}

/// A template is not yet there to be found, but its copy will be.
std::vector<EntityId> targets_from(const Scene& scene, const Entity& owner, const std::string& target) {
    if (owner.is_template && (same_name(target, "!self") || same_name(target, "!caller"))) return {owner.id};
    if (owner.is_template && owner.parent != EntityId::None && same_name(target, "!parent"))
        return {owner.parent};
    if (owner.is_template && owner.prefab != EntityId::None) {
        std::vector<EntityId> own = scene.entities.templates_named(target);
        std::erase_if(own, [&](EntityId id) { return scene.entities.find(id)->prefab != owner.prefab; });
        if (!own.empty()) return own;
    }
    return find_targets(scene, target, EntityId::None, owner.id);
}

Delivery deliver(const Scene& scene, const Entity& owner, const Connection& connection) {
    const std::vector<EntityId> targets = targets_from(scene, owner, connection.target);
    Delivery delivery{.reaches_any = !targets.empty()};
    bool any_understands = false;
    for (const EntityId id : targets) {
        const Entity& target = *scene.entities.find(id);
        const bool handles_it = handles_input(target, connection.input);
        if (!handles_it && is_cue(target, connection.input))
            delivery.cue_classes.insert(authored_class(target));
        any_understands = any_understands || handles_it || expects(target, connection.input);
        delivery.lacking = any_understands ? nullptr : target.type;
    }
    return delivery;
}

class Reviewer {
public:
    explicit Reviewer(const World& world) : world_(world), scene_(*world.scene), review_{world.warnings} {
        // Templates and names given at run time stand for something later.
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            if (entity.removed) later_names_.insert(entity.name);
            for (const auto& [input, function] : entity.handlers) {
                scripted_inputs_.insert(input);
            }
            for (const Connection& connection : entity.connections) {
                constexpr std::string_view renaming = "name ";
                if (same_name(connection.input, "AddOutput") &&
                    matches_name("name *", connection.parameter)) {
                    later_names_.insert(connection.parameter.substr(renaming.size()));
                }
            }
        }
    }

    Review review(ItemNames given_elsewhere) && {
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            if (entity.type == &prop_class() && !entity.class_alias.empty())
                ++review_.props[entity.class_alias];
            for (std::size_t index = 0; index < entity.connections.size(); ++index) {
                review_connection(entity, entity.connections[index], place_of(world_, entity, index));
            }
            for (const Side& side : entity.blueprint->sides) {
                std::ranges::for_each(side.actions,
                                      [&](const Action& action) { review_action(entity, action); });
            }
        }
        std::ranges::move(things_that_do_nothing(world_), std::back_inserter(review_.warnings));
        std::ranges::move(likely_slips(world_), std::back_inserter(review_.warnings));
        std::ranges::move(missing_templates(world_), std::back_inserter(review_.warnings));
        std::ranges::move(zero_delay_loops(world_), std::back_inserter(review_.warnings));
        std::ranges::move(items_that_nothing_gives(world_, std::move(given_elsewhere)),
                          std::back_inserter(review_.warnings));
        std::ranges::stable_sort(review_.warnings, {}, [](const Warning& warning) {
            return std::tie(warning.place.file, warning.place.line);
        });
        return std::move(review_);
    }

private:
    /// Many connections to a name that many share would otherwise cost their product.
    const Delivery& delivery_of(const Entity& owner, const Connection& connection) {
        const std::string from = text_of(connection.target.starts_with('!') ? owner.id : owner.prefab) + '\n';
        const auto [entry, is_new] =
            deliveries_.try_emplace(from + connection.target + '\n' + connection.input);
        if (is_new) entry->second = deliver(scene_, owner, connection);
        return entry->second;
    }

    [[nodiscard]] bool may_come_later(const std::string& target) const {
        constexpr std::array<std::string_view, 6> come_with_players{"!activator", "!player", "!pvsplayer",
                                                                    "!picker",    "!held",   "player"};
        const auto name = later_names_.lower_bound(target.substr(0, target.find('*')));
        return (name != later_names_.end() && matches_name(target, *name)) ||
               std::ranges::any_of(come_with_players,
                                   [&](std::string_view one) { return same_name(one, target); });
    }

    void review_action(const Entity& owner, const Action& action) {
        const std::string& input = action.input;
        if (input.empty() || handles_input(owner, input)) return;
        ++review_.cues[authored_class(owner)][input];
        if (owner.handlers.empty() || lists_as_cue(owner, input)) return;

        const FilePlace place = place_of(world_, owner, owner.connections.size());
        review_.warnings.push_back({"unknown_input", place,
                                    "an action of " + in_quotes(label_of(owner)) + " sends " +
                                        in_quotes(input) +
                                        ", which none of its handlers takes: it goes to the game"});
    }

    void review_connection(const Entity& owner, const Connection& connection, const FilePlace& place) {
        if (!has_output(owner, connection.output))
            ++review_.game_outputs[authored_class(owner)][connection.output];

        const Delivery& delivery = delivery_of(owner, connection);
        const std::string sender = in_quotes(label_of(owner) + '.' + connection.output);
        for (const std::string& class_name : delivery.cue_classes) {
            ++review_.cues[class_name][connection.input];
        }
        if (delivery.lacking) {
            review_.warnings.push_back({"unknown_input", place,
                                        sender + " sends " + in_quotes(connection.input) + " to " +
                                            in_quotes(connection.target) + ", but a " +
                                            std::string{delivery.lacking->name} +
                                            " has no such input: it goes to the game"});
        }
        if (delivery.reaches_any) return;

        if (!may_come_later(connection.target)) {
            review_.warnings.push_back(
                {"dangling_target", place,
                 sender + " targets " + in_quotes(connection.target) + ", which is nothing"});
        } else if (!find_input(player_, connection.input) && !scripted_inputs_.contains(connection.input)) {
            ++review_.cues[connection.target][connection.input];
        }
    }

    const World& world_;
    const Scene& scene_;
    Review review_;
    std::set<std::string, NameOrder> later_names_;
    Entity player_ = make_player(scene_, {});
    std::set<std::string, NameOrder> scripted_inputs_;
    std::map<std::string, Delivery, NameOrder> deliveries_;
};

}  // namespace

Review review_world(const World& world, ItemNames given_elsewhere) {
    return Reviewer{world}.review(std::move(given_elsewhere));
}

std::string authored_class(const Entity& entity) {
    return entity.class_alias.empty() ? std::string{entity.type->name} : entity.class_alias;
}

std::string label_of(const Entity& entity) {
    return entity.name.empty() ? authored_class(entity) : entity.name;
}

FilePlace place_of(const World& world, const Entity& entity, std::size_t connection) {
    const auto origin = world.origins.find(entity.id);
    if (origin == world.origins.end()) return {world.source.main};
    const std::vector<FilePlace>& places = origin->second.connections;
    return connection < places.size() ? places[connection] : origin->second.place;
}

}  // namespace ilk
