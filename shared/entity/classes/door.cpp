#include <algorithm>
#include <array>
#include <cmath>

#include "shared/entity/query/prefab_scope.hpp"
#include "shared/entity/wiring/actor.hpp"
#include "shared/entity/wiring/touch.hpp"

namespace ilk {
namespace door_entity {
namespace {

enum class State : std::uint8_t { Closed, Opening, Open, Closing, Ajar };

/// `Auto` closes an open door that would not close by itself.
enum class UseCloses : std::uint8_t { Auto, Never, WhenOpen, AnyTime };
constexpr std::array<std::string_view, 4> use_closes_names{"auto", "never", "when_open", "any_time"};

struct Door {
    float seconds = 1;
    float wait = -1;
    bool locked = false;
    UseCloses use_closes = UseCloses::Auto;
    bool use_reopens = false;
    bool touch_opens = false;
    bool refuses_players = false;
    float start_position = 0;
    bool swap_outputs = false;
    bool one_way = false;
    bool hinged = false;
    bool reverses = true;
    float damage = 0;
    std::string partner;
    std::string passes_to;

    float open_position = 1;  ///< -1 while it swings the other way.
    EntityId last_user = EntityId::None;
    EntityId leader = EntityId::None;   ///< The leaf of a double door that takes its uses.
    EntityId blocker = EntityId::None;  ///< Who holds it up.
    bool opened_by_touch = false;
};

using Leaf = Self<Door>;

std::vector<Leaf> doors_called(Leaf self, std::string_view name) {
    std::vector<Leaf> doors;
    if (name.empty()) return doors;
    EntityStore& entities = self.scene().entities;
    for (const EntityId id : named_for(self.scene(), name, self.entity.id)) {
        if (id != self.entity.id && entities.find(id)->type == self.entity.type) {
            doors.emplace_back(Actor{self.world, entities.edit(id)});
        }
    }
    return doors;
}

std::vector<Leaf> followers(Leaf self) {
    std::vector<Leaf> leaves;
    for (const Leaf& door : doors_called(self, self->partner)) {
        if (door->leader == self.entity.id) leaves.push_back(door);
    }
    return leaves;
}

Leaf leader_of(Leaf self) {
    EntityStore& entities = self.scene().entities;
    const Entity* leader = entities.find_live(self->leader);
    return leader && leader->type == self.entity.type ? Leaf{{self.world, entities.edit(leader->id)}} : self;
}

bool is_moving(Leaf self) {
    return self.is(State::Opening) || self.is(State::Closing);
}

float goal_of(Leaf self) {
    return self.is(State::Opening) ? self->open_position : 0;
}

// Moving

void arrive(Leaf self) {
    const bool opened = self.is(State::Opening);
    self.become(opened ? State::Open : State::Closed);
    const char* output = opened != self->swap_outputs ? "OnFullyOpen" : "OnFullyClosed";
    self.fire(output, opened ? self.entity.id : self->last_user);
    if (!opened) self->opened_by_touch = false;
    if (opened && self->wait >= 0 && self->leader == EntityId::None) self.wake_in(self->wait);
}

void travel(Leaf self) {
    if (!self.move_to(goal_of(self), self->seconds)) arrive(self);
}

void end_block(Leaf self) {
    if (self->blocker == EntityId::None) return;
    self->blocker = EntityId::None;
    self.fire(self.is(State::Opening) ? "OnUnblockedOpening" : "OnUnblockedClosing", self.entity.id);
}

void set_off(Leaf self, State way) {
    self.become(way);
    self.fire(way == State::Opening ? "OnOpen" : "OnClose", self.entity.id);
    end_block(self);
    travel(self);
}

/// The open position that takes an upright leaf away from `user`.
float position_away_from(Leaf self, EntityId user) {
    const Scene& scene = self.scene();
    const Motion& motion = self.entity.motion;
    const Entity* from = scene.entities.find(user);
    if (self->one_way || motion.swing == 0 || motion.travel != Vec3{0} || !from) return 1;

    const Transform shut =
        world_transform(scene, self.entity, self.now()) * motion.offset(self.position()).inverse();
    constexpr float upright = 0.99F;
    if (std::abs(glm::dot(shut.rotation * motion.axis, self.settings().up)) < upright) return 1;

    const Vec3 standing = shut.undo(world_transform(scene, *from, self.now()).at);
    // A leaf that turns about its middle gives way where it is pushed.
    const Vec3 pushed = glm::clamp(standing, self.entity.box().min, self.entity.box().max);
    const Vec3 lever = unit_or(level_part(-motion.pivot, motion.axis), pushed - motion.pivot);
    const float towards_user = glm::dot(glm::cross(motion.axis, lever), standing - pushed) * motion.swing;
    const float away = towards_user > 0 ? -1 : 1;
    const bool obstructed =
        self->hinged && is_player(*from) && anyone_in_the_way(scene, self.entity, 0, away, user);
    return obstructed ? -away : away;
}

void open_leaf(Leaf self, EntityId away_from) {
    if (self.is(State::Open) || self.is(State::Opening)) return;
    // One that is part of the way shut goes back the way it came, and not through its frame.
    if (!self.is(State::Closing)) self->open_position = position_away_from(self, away_from);
    set_off(self, State::Opening);
}

void close_leaf(Leaf self) {
    if (!self.is(State::Closed) && !self.is(State::Closing)) set_off(self, State::Closing);
}

void open(Leaf self, EntityId away_from) {
    open_leaf(self, away_from);
    for (const Leaf& leaf : followers(self)) {
        open_leaf(leaf, away_from);
    }
}

void close(Leaf self) {
    close_leaf(self);
    for (const Leaf& leaf : followers(self)) {
        close_leaf(leaf);
    }
}

bool has_room_to_close(Leaf self, EntityId user) {
    if (!self->hinged) return true;
    std::vector<Leaf> leaves = followers(self);
    leaves.push_back(self);
    return std::ranges::none_of(leaves, [&](const Leaf& leaf) {
        return anyone_in_the_way(leaf.scene(), leaf.entity, leaf.position(), 0, user);
    });
}

// Blocking

/// The other leaves of its double door.
std::vector<Leaf> fellows(Leaf self) {
    const Leaf leader = leader_of(self);
    std::vector<Leaf> leaves;
    if (&leader.entity != &self.entity) leaves.push_back(leader);
    for (const Leaf& leaf : followers(leader)) {
        if (&leaf.entity != &self.entity) leaves.push_back(leaf);
    }
    return leaves;
}

void hold_still(Leaf self) {
    self.rest_at(self.position());
    self.wake_in(0);
}

void crush(Leaf self) {
    if (self->damage > 0)
        self.fire("OnCrushing", self->blocker, self->damage * self.settings().seconds_in(1));
}

bool turns_back(Leaf self) {
    return self->reverses && !self->hinged && self->wait >= 0;
}

/// Blocked the moment that it turned back, it would go on turning back for ever.
bool is_wedged(Leaf self) {
    const Motion& motion = self.entity.motion;
    const bool set_off_from_an_end = motion.from == 0 || motion.from == self->open_position;
    return !set_off_from_an_end && motion.start >= self.now() - 1;
}

void block(Leaf self, EntityId player) {
    const State back = self.is(State::Opening) ? State::Closing : State::Opening;
    self->blocker = player;
    self.fire(self.is(State::Opening) ? "OnBlockedOpening" : "OnBlockedClosing", player);
    crush(self);

    if (turns_back(self) && !is_wedged(self)) {
        for (const Leaf& twin : doors_called(self, self.entity.name)) {
            if (turns_back(twin) && twin.entity.state == self.entity.state) set_off(twin, back);
        }
        set_off(self, back);
        return;
    }
    hold_still(self);
    for (const Leaf& leaf : fellows(self)) {
        if (is_moving(leaf)) hold_still(leaf);
    }
}

bool is_held_up(Leaf self) {
    return self.is_held_up_by(self->blocker, goal_of(self), self->seconds);
}

void resume_when_clear(Leaf self) {
    const bool held_up = is_held_up(self);
    if (held_up) {
        crush(self);
    } else {
        end_block(self);
    }
    if (held_up || std::ranges::any_of(fellows(self), is_held_up)) {
        self.wake_in(0);
    } else {
        travel(self);
    }
}

void wake(Leaf self) {
    if (self.is(State::Open)) {
        if (has_room_to_close(self, EntityId::None)) {
            close(self);
        } else {
            self.wake_in(self->wait);
        }
    } else if (self.position() == goal_of(self)) {
        arrive(self);
    } else {
        resume_when_clear(self);
    }
}

// Uses and touches

bool closes_on_demand(const Door& door) {
    return door.use_closes == UseCloses::Auto ? door.wait < 0 : door.use_closes != UseCloses::Never;
}

bool would_answer_use(Leaf self) {
    if (self.is(State::Opening)) return self->use_closes == UseCloses::AnyTime;
    if (self.is(State::Open)) return closes_on_demand(self.entity.as<Door>());
    return !self.is(State::Closing) || self->use_reopens || self->hinged;
}

bool work(Leaf self, EntityId user, EntityId caller) {
    if (self->locked) {
        self.world.fire(self.entity.id, "OnLockedUse", user, {}, caller);
        return false;
    }
    const bool closes = self.is(State::Open) || self.is(State::Opening);
    if (self.is(State::Open) && !has_room_to_close(self, user)) return false;
    self->last_user = user;
    if (closes) {
        close(self);
    } else {
        open(self, user);
    }
    return true;
}

bool use_leaf(Leaf leaf, const UseCall& call) {
    const Leaf self = leader_of(leaf);
    if (self.entity.secret && !self.world.leave_prediction()) return false;
    const Entity* user = self.scene().entities.find(call.activator);
    if (self->refuses_players && user && is_player(*user)) return false;
    return would_answer_use(self) && work(self, call.activator, call.caller);
}

bool use(Leaf self, const UseCall& call) {
    for (const Leaf& door : doors_called(self, self->passes_to)) {
        use_leaf(door, call);
    }
    return use_leaf(self, call);
}

void touch_leaf(Leaf leaf, EntityId player) {
    const Leaf self = leader_of(leaf);
    if (self.entity.secret && !self.world.leave_prediction()) return;
    const bool answers = self.is(State::Closed) || self.is(State::Ajar) ||
                         (self.is(State::Open) && self->use_closes == UseCloses::WhenOpen) ||
                         (self.is(State::Closing) && !self->opened_by_touch);
    if (leaf->touch_opens && (answers || self->locked) && work(self, player, player))
        self->opened_by_touch = true;
}

void touch(Leaf self, EntityId player) {
    for (const Leaf& door : doors_called(self, self->passes_to)) {
        touch_leaf(door, player);
    }
    touch_leaf(self, player);
}

bool heeds_touch(const Scene& /*scene*/, const Entity& entity, const Entity& toucher) {
    const auto& door = entity.as<Door>();
    return is_player(toucher) && (door.touch_opens || !door.passes_to.empty());
}

// Inputs

bool open_if_it_can(Leaf self, EntityId away_from) {
    if (self->locked) return false;
    const bool was_shut = !self.is(State::Open) && !self.is(State::Opening);
    open(self, away_from);
    return was_shut;
}

bool open_input(Leaf self, const Signal& /*signal*/) {
    return open_if_it_can(self, self->hinged ? EntityId::None : self->last_user);
}

bool open_away_from(Leaf self, const Signal& signal) {
    return open_if_it_can(self, std::get<EntityId>(signal.value));
}

bool close_input(Leaf self, const Signal& /*signal*/) {
    const bool was_open = !self.is(State::Closed) && !self.is(State::Closing);
    if (self->hinged) self->last_user = EntityId::None;
    close(self);
    return was_open;
}

bool toggle(Leaf self, const Signal& signal) {
    if (self.is(State::Closed)) return open_input(self, signal);
    return self.is(State::Open) && (!self->locked || self->hinged) && close_input(self, signal);
}

void set_speed(Leaf self, const Signal& signal) {
    const float speed = std::get<float>(signal.value);
    if (speed <= 0) return;
    self->seconds = self.entity.motion.extent() / speed;
    if (self->hinged && self.entity.motion.moving_at(self.now())) travel(self);
}

void set_rotation_distance(Leaf self, const Signal& signal) {
    Motion& motion = self.entity.motion;
    const float scale = std::abs(std::get<float>(signal.value) / motion.swing);
    if (!std::isnormal(scale)) return;
    // It keeps its angle and its speed, so its position and the time of a trip both change.
    const bool was_moving = motion.moving_at(self.now());
    const float position = self.position() / scale;
    motion.swing *= scale;
    motion.from = position;
    motion.to = position;
    self->seconds *= scale;
    if (was_moving) travel(self);
}

void spawn(Leaf self) {
    if (self->start_position != 0) {
        self.rest_at(self->start_position);
        self->open_position = self->start_position < 0 ? -1 : 1;
        self.become(std::abs(self->start_position) == 1 ? State::Open : State::Ajar);
    }
    if (self->leader != EntityId::None) return;
    for (const Leaf& door : doors_called(self, self->partner)) {
        if (door->leader == EntityId::None && followers(door).empty()) door->leader = self.entity.id;
    }
}

std::string fault(const Entity& entity) {
    if (std::abs(entity.as<Door>().start_position) > 1) return "'start_position' must be from -1 to 1";
    return negative_key(entity, {"seconds", "damage"});
}

std::vector<Field> fields() {
    return {
        key<&Door::seconds>(100, "seconds"),
        key<&Door::wait>(101, "wait"),
        key<&Door::locked>(102, "locked"),
        key<&Door::use_closes>(103, "use_closes").one_of(use_closes_names),
        key<&Door::use_reopens>(104, "use_reopens"),
        key<&Door::touch_opens>(105, "touch_opens"),
        key<&Door::refuses_players>(106, "refuses_players"),
        key<&Door::start_position>(107, "start_position"),
        key<&Door::swap_outputs>(108, "swap_outputs"),
        key<&Door::one_way>(109, "one_way"),
        key<&Door::hinged>(110, "hinged"),
        key<&Door::reverses>(111, "reverses"),
        key<&Door::damage>(112, "damage"),
        key<&Door::partner>(113, "partner"),
        key<&Door::passes_to>(114, "passes_to"),
        field<&Door::open_position>(115, "open_position"),
        field<&Door::last_user>(116, "last_user"),
        field<&Door::leader>(117, "leader"),
        field<&Door::blocker>(118, "blocker"),
        field<&Door::opened_by_touch>(119, "opened_by_touch"),
    };
}

EntityClass describe() {
    return {
        .name = "door",
        .states = {"closed", "opening", "open", "closing", "ajar"},
        .solid = true,
        .moves = true,
        .defaults = Door{},
        .fields = fields(),
        .inputs = {{"Open", ValueType::None, open_input},
                   {"OpenAwayFrom", ValueType::Entity, open_away_from},
                   {"Close", ValueType::None, close_input},
                   {"Toggle", ValueType::None, toggle},
                   {"Lock", ValueType::None, sets<&Door::locked, true>},
                   {"Unlock", ValueType::None, sets<&Door::locked, false>},
                   {"SetSpeed", ValueType::Float, set_speed},
                   {"SetRotationDistance", ValueType::Float, set_rotation_distance}},
        .outputs = {"OnOpen", "OnClose", "OnFullyOpen", "OnFullyClosed", "OnLockedUse", "OnBlockedOpening",
                    "OnBlockedClosing", "OnUnblockedOpening", "OnUnblockedClosing", "OnCrushing"},
        .use_functions = {{"work", use}},
        .capabilities = [](const Entity&) { return capability::impulse | capability::in_radius; },
        .fault = fault,
        .spawn = spawn,
        .wake = wake,
        .heeds_touch = heeds_touch,
        .touch = touch,
        .block = block,
    };
}

}  // namespace
}  // namespace door_entity

/// Slides or swings, alone or as one leaf of several.
const EntityClass& door_class() {
    static const EntityClass type = door_entity::describe();
    return type;
}

}  // namespace ilk
