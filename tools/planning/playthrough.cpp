#include "tools/planning/playthrough.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/player.hpp"
#include "shared/use/use_key.hpp"
#include "tools/scenario/step_commands.hpp"

namespace ilk {
namespace {

RoomState state_as_seen(const Scene& seen) {
    RoomState state{.scene = scene_over(seen)};
    for (const EntityId id : seen.entities.of_class(player_class().name)) {
        Player& player = state.players[id];
        player = {.id = id, .on_server = true, .track = {.top_speed = seen.settings().top_speed}};
        player.exits = seen.entities.find(id)->as<PlayerFields>().exits;
        if (const Pose* pose = seen.entities.pose_of(id)) extend(player.track, state.scene, *pose);
    }
    return state;
}

}  // namespace

std::string crew_name(std::size_t number) {
    constexpr std::array<const char*, max_crew> names{"ana", "ben", "cho", "dev", "eli", "fay", "gus", "hal"};
    const std::size_t round = number / names.size();
    return names.at(number % names.size()) + (round == 0 ? "" : std::to_string(round + 1));
}

Playthrough::Playthrough(std::shared_ptr<const Scene> world, std::uint64_t seed, std::size_t players,
                         const Influence& influence, std::span<const GoalPart> goal)
    : influence_{&influence}, room_{std::move(world), seed}, crew_(players), goal_{goal} {
    for (std::size_t player = 0; player < players; ++player) {
        join(player);
    }
    tick();
}

Playthrough::Playthrough(const std::shared_ptr<const Scene>& seen, EntityId player,
                         const Influence& influence)
    : influence_{&influence},
      room_{seen, state_as_seen(*seen)},
      crew_{{seen->entities.find(player)->name, player}} {
    const Pose& pose = *seen->entities.pose_of(player);
    crew_[0].character.place(world_feet(*seen, pose, seen->now));
    crew_[0].character.stand_on(*seen, seen->now, pose.ground);
    learn_own_codes(codes_, body_of(0));
}

void Playthrough::join(std::size_t player) {
    crew_[player] = {crew_name(have_joined_++)};
    inputs_.emplace_back(
        Join{.ticket = static_cast<std::uint32_t>(player), .name = crew_[player].name, .on_server = true});
}

const Entity& Playthrough::body_of(std::size_t player) const {
    return *scene().entities.find(crew_[player].id);
}

const Player& Playthrough::session_of(std::size_t player) const {
    static const Player kicked;
    const auto found = room_.state().players.find(crew_[player].id);
    return found == room_.state().players.end() ? kicked : found->second;
}

bool Playthrough::is_busy(std::size_t player) const {
    return !is_over() && (session_of(player).use || !session_of(player).waiting.empty());
}

std::string Playthrough::name_for(std::size_t player, const Entity& entity) const {
    const bool is_nearest =
        nearest_named(scene(), scene().now + 1, entity.name, feet_of(player), crew_[player].id) == entity.id;
    // Of two things in one place, a client may take either for the nearer.
    const bool is_alone_there = !is_held(entity) || scene().entities.named(entity.name).size() == 1;
    // A scenario is checked against the first of a name.
    const Entity* first = find_target(scene(), entity.name);
    const bool is_like_the_first =
        first && (first == &entity || first->blueprint->sides == entity.blueprint->sides);
    return is_nearest && is_alone_there && is_like_the_first ? entity.name : '#' + text_of(entity.id);
}

/// Rounded down, so that a scenario takes the step before the same tick.
double Playthrough::seconds() const {
    return std::floor((scene().now + 1) * 1000.0 / scene().settings().tick_rate) / 1000;
}

void Playthrough::take(std::size_t player, StepType type, Table keys) {
    log.steps.push_back({seconds(), crew_[player].name, type, std::move(keys)});
    take_step(player, log.steps.back());
}

void Playthrough::take_step(std::size_t player, const Step& step) {
    CrewMember& member = crew_[player];
    member.has_acted = true;
    const Pose before = member.character.pose();
    const EntityId target = member.character.take(step, scene(), scene().now + 1, member.id);
    if (member.character.pose() != before) send_pose(member);

    if (is_move(step.type)) {
        // As a request, and not as a command, which would pass by a container's locks.
        const EntityId holder =
            nearest_named(scene(), scene().now, step.text("holder"), before.feet, member.id);
        Move move = move_for(step, target, holder);
        const Entity* held = load_to_put_down(scene(), body_of(player));
        if (step.type != StepType::Move && held) move.thing = held->id;
        if (step.type == StepType::Dismount) move.vector.reset();
        UsePhase asked{.user = member.id, .request = session_of(player).last_request + 1};
        asked.tick = scene().now + 1;
        asked.move = move;
        inputs_.emplace_back(PhaseInput{asked});
    } else if (std::optional<Command> command = command_for(step)) {
        command->player = {member.id};
        command->target = {target};
        inputs_.emplace_back(CommandInput{.command = std::move(*command)});
    }
    if (step.type == StepType::Leave) join(player);
}

void Playthrough::send_pose(const CrewMember& member) {
    inputs_.emplace_back(CommandInput{.command = pose_command({member.id}, member.character.pose())});
}

void Playthrough::hear(const RoomEvent& event) {
    if (const auto* joined = std::get_if<Joined>(&event); joined && joined->ticket < crew_.size()) {
        CrewMember& member = crew_[joined->ticket];
        if (member.id != EntityId::None) return;
        member.id = joined->player;
        member.character.place(scene().entities.pose_of(member.id)->feet);
    } else if (const auto* moved = std::get_if<Correction>(&event)) {
        const auto member = std::ranges::find(crew_, moved->player, &CrewMember::id);
        if (member != crew_.end()) member->character.place(world_feet(scene(), moved->pose, scene().now));
    } else if (const auto* left = std::get_if<Left>(&event)) {
        // The world has kicked one of the crew.
        has_left_the_level_ =
            has_left_the_level_ || std::ranges::count(crew_, left->player, &CrewMember::id) > 0;
    } else if (const auto* verdict = std::get_if<Verdict>(&event)) {
        log.verdicts.push_back(*verdict);
    } else if (const auto* notice = std::get_if<Notice>(&event)) {
        has_left_the_level_ = has_left_the_level_ || notice->kind == Notice::Kind::Level;
        const Entity* source = scene().entities.find(notice->entity);
        if (notice->kind == Notice::Kind::Output && source && !source->connections.empty())
            log.outputs.emplace(pattern_of(*source), notice->name);
    }
}

void Playthrough::move_on(CrewMember& member) {
    const std::optional<RunningUse>& use = room_.state().players.at(member.id).use;
    const bool is_led = use && use->plan.has_walk() && !use->arrived;
    const Pose before = member.character.pose();
    member.character.follow_seat(scene(), scene().now + 1, member.id);
    member.character.advance(scene(), scene().now + 1, scene().settings().seconds_in(1),
                             is_led ? stand_spot(scene(), use->plan, scene().now) : std::nullopt);
    if (member.character.pose() != before && !is_held(*scene().entities.find(member.id))) send_pose(member);
}

void Playthrough::tick() {
    if (is_over()) return;
    const std::uint64_t generator = scene().random.state;
    room_.step(inputs_);
    inputs_.clear();
    if (scene().random.state != generator) ++draws_;
    for (const RoomEvent& event : room_.events()) {
        hear(event);
    }
    goal_.follow(room_);
    if (influence_->has_arguments()) learn_codes(codes_, room_, *influence_);
    if (is_over()) return;
    for (CrewMember& member : crew_) {
        move_on(member);
    }
}

void Playthrough::wait(float seconds) {
    for (Tick left = scene().settings().ticks_covering(seconds); left > 0; --left) {
        tick();
    }
}

void Playthrough::replay(std::span<const Step> steps, Tick until) {
    for (const Step& step : steps) {
        while (seconds() < step.t && !is_over()) {
            tick();
        }
        const auto member = std::ranges::find(crew_, step.player, &CrewMember::name);
        take_step(static_cast<std::size_t>(member - crew_.begin()), step);
    }
    while (scene().now < until && !is_over()) {
        tick();
    }
    log = {};
}

}  // namespace ilk
