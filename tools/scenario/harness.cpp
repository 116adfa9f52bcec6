#include "tools/scenario/harness.hpp"

#include <algorithm>
#include <cmath>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/carryable.hpp"
#include "tools/scenario/step_commands.hpp"

namespace ilk {
namespace {

/// The clock counts microseconds, so that a frame, a tick and a step that coincide on paper do so here.
double on_the_clock(double seconds) {
    return std::round(seconds * 1e6) / 1e6;
}

double next_frame(const Participant& who) {
    const double since_joining = static_cast<double>(who.frames) / who.spec.update_hz;
    return on_the_clock(who.spec.joins_at.value_or(0) + since_joining);
}

/// Opens the first room from a save, and keeps nothing.
class OneSave final : public RoomStorage {
public:
    explicit OneSave(std::shared_ptr<const Save> save) : save_(std::move(save)) {}

    std::optional<Recalled> recall(const std::string& /*room*/, const WorldChoice& /*choice*/) override {
        return Recalled{std::exchange(save_, nullptr)};
    }
    void recall_player(const OpenRoom& /*room*/, Join& /*join*/) override {}
    SaveMark keep(const OpenRoom& /*room*/, std::span<const RoomEvent> /*events*/) override { return 0; }
    void close(const OpenRoom& /*room*/) override {}
    void move_on(const OpenRoom& /*room*/, const WorldChoice& /*next*/) override {}
    SaveProgress end_tick() override { return {}; }

private:
    std::shared_ptr<const Save> save_;
};

}  // namespace

Harness::Harness(const Scenario& scenario)
    : scenario_(scenario),
      network_(scenario.seed),
      storage_(scenario.save ? std::make_unique<OneSave>(scenario.save) : nullptr),
      hub_(scenario.world, hub_options()) {
    for (const Step& step : scenario.steps) {
        steps_.push_back(&step);
    }
    std::ranges::stable_sort(steps_, {}, &Step::t);
    for (const PlayerSpec& spec : scenario.players) {
        players_.push_back({.spec = spec});
    }
    hub_.attach(network_.server());
    hub_.listen(*this);
}

HubOptions Harness::hub_options() {
    const auto amend_join = [this](std::string_view /*room*/, Join& join) {
        for (const Participant& who : players_) {
            if (who.spec.name != join.name) continue;
            join.at = who.spec.at;
            join.items = who.spec.items;
            join.tags = who.spec.tags;
        }
    };
    return {.seed = scenario_.seed,
            .random = [keys = Random{scenario_.seed}]() mutable { return keys.next(); },
            .amend_join = amend_join,
            .storage = storage_.get(),
            .find_world =
                [levels = scenario_.levels](const std::string& name) mutable { return levels.find(name); }};
}

Participant& Harness::player(std::string_view name) {
    return *std::ranges::find_if(players_,
                                 [&](const Participant& who) { return same_name(who.spec.name, name); });
}

void Harness::room_opened(const OpenRoom& room) {
    room_ = &room;
    ++levels_;
    for (Watcher* watcher : watchers_) {
        watcher->room_opened(*this);
    }
}

void Harness::room_stepped(const OpenRoom& /*room*/, std::span<const RoomInput> inputs,
                           std::span<const RoomEvent> events) {
    for (const RoomEvent& event : events) {
        const auto* moved = std::get_if<Correction>(&event);
        const auto* joined = std::get_if<Joined>(&event);
        if (!moved && !joined) continue;
        const EntityId id = moved ? moved->player : joined->player;
        for (Participant& who : players_) {
            if (!who.spec.on_server || find_player(scene(), who.spec.name) != id) continue;
            // One that comes from another level has been put at a spawn point.
            const Pose* pose = moved ? &moved->pose : scene().entities.pose_of(id);
            if (moved || who.level != levels_) who.character.place(world_feet(scene(), *pose, scene().now));
            who.level = levels_;
        }
    }
    for (Watcher* watcher : watchers_) {
        watcher->room_stepped(*this, inputs, events);
    }
}

void Harness::start() {
    hub_.keep_room(default_room);
    network_.set_instant(true);
    for (Participant& who : players_) {
        if (who.spec.joins_at) continue;
        join(who);
        // One update connects, and the next says hello.
        if (who.client) update(who);
        if (who.client) update(who);
    }
    tick();
    for (Participant& who : players_) {
        if (!who.client) continue;
        update(who);
        report_pose(who, now_);
        who.frames = 1;
    }
    network_.set_instant(false);
}

double Harness::next_tick() const {
    return on_the_clock(ticks_began_ + static_cast<double>(ticks_) / tick_rate_);
}

double Harness::next_moment() const {
    double moment = next_tick();
    if (next_step_ < steps_.size()) moment = std::min(moment, on_the_clock(steps_[next_step_]->t));
    for (const Participant& who : players_) {
        if (who.client || !who.joined) moment = std::min(moment, next_frame(who));
    }
    return moment;
}

void Harness::run_until(double seconds) {
    if (!room_) start();
    const double end = on_the_clock(seconds);
    for (double moment = next_moment(); moment <= end; moment = next_moment()) {
        now_ = moment;
        network_.advance_to(now_);
        for (Participant& who : players_) {
            if (next_frame(who) > now_) continue;
            if (!who.joined) join(who);
            if (!who.client) continue;
            ++who.frames;
            if (now_ >= who.paused_until) update(who);
        }
        while (next_step_ < steps_.size() && on_the_clock(steps_[next_step_]->t) <= now_) {
            take(*steps_[next_step_++]);
        }
        if (next_tick() <= now_) tick();
    }
    now_ = std::max(now_, end);
    network_.advance_to(now_);
}

void Harness::finish() {
    run_until(scenario_.run_for);
    for (Watcher* watcher : watchers_) {
        watcher->run_ended(*this);
    }
}

void Harness::pause_server(double seconds) {
    ticks_began_ += seconds;
    paused_seconds_ += seconds;
    skipped_seconds_ += seconds;
}

void Harness::tick() {
    if (skipped_seconds_ > 0) hub_.note_stall(std::exchange(skipped_seconds_, 0));
    hub_.tick();
    if (!hub_.find_room(default_room)) reopen_room();
    if (scene().settings().tick_rate != tick_rate_) {
        tick_rate_ = scene().settings().tick_rate;
        ticks_began_ = now_;
        ticks_ = 0;
    }
    ++ticks_;
    for (Participant& who : players_) {
        if (who.spec.on_server && who.joined) walk_on_server(who);
    }
}

/// A reload has closed it. The game's server code would then add its characters again.
void Harness::reopen_room() {
    hub_.keep_room(default_room);
    for (Participant& who : players_) {
        if (who.spec.on_server && who.joined) join(who);
    }
}

void Harness::join(Participant& who) {
    who.joined = true;
    who.updated_at = now_;
    who.level = levels_;
    who.character.place(who.spec.at.value_or(Vec3{0}));
    if (!who.spec.on_server) {
        who.link = &network_.add_client(who.spec.link);
        who.client = std::make_unique<Client>(
            *who.link, ClientOptions{.name = who.spec.name, .predicts = who.spec.predicts});
        return;
    }

    const Ref self{.name = who.spec.name};
    hub_.command(default_room,
                 {.verb = Verb::AddCharacter, .name = self.name, .at = who.character.pose().feet});
    for (const auto& [item, count] : who.spec.items) {
        hub_.command(default_room, {.verb = Verb::Give, .player = self, .name = item, .value = count});
    }
    for (const auto& [tag, value] : who.spec.tags) {
        hub_.command(default_room, {.verb = Verb::Tag, .player = self, .name = tag});
    }
}

void Harness::update(Participant& who) {
    const Client& client = *who.client;
    run_frame(who, now_);
    pass_on_events(who);
    // Her ground has carried her through the pause.
    if (who.has_body && !who.put_off.empty()) who.character.advance(client.shown(), client.tick(), 0, {});
    for (const Step& step : std::exchange(who.put_off, {})) {
        take(step);
    }
}

void Harness::pass_on_events(Participant& who) {
    Client& client = *who.client;
    while (const std::optional<ClientEvent> event = client.poll()) {
        heed(who, *event);
        for (Watcher* watcher : watchers_) {
            watcher->client_heard(*this, who, *event);
        }
    }
    for (Watcher* watcher : watchers_) {
        watcher->client_updated(*this, who);
    }
}

/// Gives the next tick the character's next pose.
void Harness::walk_on_server(Participant& who) {
    const auto& players = room_->room.state().players;
    const auto found = players.find(find_player(scene(), who.spec.name));
    if (found == players.end()) return;

    std::optional<Vec3> asked;
    const std::optional<RunningUse>& use = found->second.use;
    if (use && use->plan.has_walk() && !use->arrived) asked = stand_spot(scene(), use->plan, scene().now);
    const Pose before = who.character.pose();
    who.character.follow_seat(scene(), scene().now, found->first);
    who.character.advance(scene(), scene().now + 1, 1.0 / tick_rate_, asked);
    // In a seat it goes where that does.
    if (who.character.pose() != before && !is_held(*scene().entities.find(found->first))) pose_on_server(who);
}

void Harness::pose_on_server(const Participant& who) {
    hub_.command(default_room, pose_command({.name = who.spec.name}, who.character.pose()));
}

}  // namespace ilk
