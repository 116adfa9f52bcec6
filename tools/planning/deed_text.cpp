#include "tools/planning/deed_text.hpp"

#include "server/world/file_error.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

std::string named(const Scene& scene, EntityId id) {
    const Entity* entity = scene.entities.find(id);
    return entity ? entity_text(*entity) : "nothing";
}

std::string use_text(const Playthrough& play, const Deed& deed) {
    const Scene& scene = play.scene();
    const Entity* target = scene.entities.find_live(deed.target);
    const EntityId user = play.crew()[deed.player].id;
    const auto plan =
        target ? plan_use(scene, user, *target, deed.choice.side, deed.choice.action) : std::nullopt;
    const Action* action = plan ? plan->action() : nullptr;
    const bool is_held =
        action && (action->step.kind == StepKind::Hold || action->step.kind == StepKind::Continuous);

    std::string text = deed.kind == Deed::Kind::Begin ? "starts on " : is_held ? "holds " : "uses ";
    text += named(scene, deed.target);
    if (action && action->name != "use") text += " to " + action->name;
    if (type_of(deed.argument) != ValueType::None) text += ", with " + in_quotes(text_of(deed.argument));
    return text;
}

std::string predicate_of(const Playthrough& play, const Deed& deed) {
    const Scene& scene = play.scene();
    const bool is_a_move = deed.kind == Deed::Kind::Take || deed.kind == Deed::Kind::Put;
    const std::string thing = (is_a_move && deed.number > 0 ? "one of " : "") + named(scene, deed.thing);
    switch (deed.kind) {
        case Deed::Kind::Use:
        case Deed::Kind::Begin:
            return use_text(play, deed);
        case Deed::Kind::LetGo:
            return "lets go";
        case Deed::Kind::Touch:
            return "walks into " + named(scene, deed.target);
        case Deed::Kind::Go:
            return "goes to " + point_text(deed.point);
        case Deed::Kind::Take:
            return "takes " + thing + " out of " + named(scene, deed.target);
        case Deed::Kind::Put:
            return "puts " + thing + " into " + named(scene, deed.target);
        case Deed::Kind::Select:
            return deed.thing == EntityId::None ? "frees her hand" : "takes " + thing + " in hand";
        case Deed::Kind::PutDown:
            return "puts " + thing + " down";
        case Deed::Kind::Throw:
            return "throws " + thing + " at " + named(scene, deed.target);
        case Deed::Kind::Dismount:
            return "leaves her seat";
        default:
            return "leaves the game, and a new player joins";
    }
}

}  // namespace

std::string entity_text(const Entity& entity) {
    if (!entity.name.empty()) {
        const std::string quoted = in_quotes(entity.name);
        const bool is_plain =
            quoted.size() == entity.name.size() + 2 && entity.name.find(' ') == std::string::npos;
        return is_plain ? entity.name : quoted;
    }
    return std::string{entity.type->name} + " #" + text_of(entity.id);
}

std::string deed_text(const Playthrough& play, const Deed& deed) {
    if (deed.kind != Deed::Kind::Wait && deed.kind != Deed::Kind::Rest)
        return play.crew()[deed.player].name + ' ' + predicate_of(play, deed);
    const std::string who = play.crew().size() == 1 ? play.crew()[0].name + " waits" : "all wait";
    return deed.target == EntityId::None ? who : who + " for " + named(play.scene(), deed.target);
}

}  // namespace ilk
