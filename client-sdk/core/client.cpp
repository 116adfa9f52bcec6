#include "client-sdk/core/client.hpp"

#include <algorithm>
#include <utility>

#include "shared/entity/query/aiming.hpp"

namespace ilk {

Client::Client(ClientTransport& transport, const ClientOptions& options)
    : link_(transport, options),
      view_(events_, options),
      body_(view_, events_, options.spectator),
      uses_(view_, events_) {}

void Client::update(double seconds) {
    // A clock that steps back has simply not moved.
    const double elapsed = std::max(seconds - last_update_.value_or(seconds), 0.0);
    last_update_ = seconds;

    link_.pass_time(elapsed);
    view_.pass_time(elapsed);
    uses_.pass_time(elapsed);
    receive();
    if (events_.size() > max_waiting_events)
        link_.hang_up({Farewell::Kind::TooSlow, "the game does not poll its events"});
    follow_link();

    view_.refresh();
    body_.follow_seat();
    predict_touches();
    uses_.advance();
    body_.pass_time(elapsed);
    send_pose_update();
    act();
    body_.end_update();
}

void Client::receive() {
    if (status() == ClientStatus::Reconnecting) follow_link();
    while (const std::optional<ServerLink::Message> message = link_.receive()) {
        if (const auto* snapshot = std::get_if<Snapshot>(&*message)) {
            view_.take(*snapshot);
            continue;
        }
        try {
            take(std::get<ServerBatch>(*message));
        } catch (const Malformed& fault) {
            link_.hang_up({Farewell::Kind::Malformed, std::string{"from the server, "} + fault.what()});
        }
    }
}

void Client::take(const ServerBatch& batch) {
    const bool new_world = view_.is_new_world(batch);
    if (batch.welcome) uses_.prepare_for_welcome(batch);
    if (new_world) body_.step_off_ground();
    view_.take(batch);
    if (batch.welcome) {
        told_status_ = ClientStatus::Connected;
        next_miss_tick_ = 0;
        body_.welcome(batch, new_world);
        if (new_world) sender_.forget_all();
    }
    uses_.hear(batch);
    view_.finish(batch);
    if (!batch.out_of_view.empty()) {
        uses_.drop_those_of(batch.out_of_view);
        view_.drop_out_of_view(batch.out_of_view);
    }

    body_.follow_seat();
    if (batch.correction) body_.correct(*batch.correction);
    sender_.forget_through(uses_.answered_through());
    if (batch.welcome) send_again();
    for (const CommandResult& result : batch.results) {
        commands_.hear(result);
    }
    if (batch.shapes.empty()) return;
    shapes_ = batch.shapes;
    events_.push({.kind = ClientEvent::Kind::Shapes});
}

void Client::follow_link() {
    if (status() == ClientStatus::Reconnecting && told_status_ == ClientStatus::Connected) {
        told_status_ = ClientStatus::Reconnecting;
        events_.push({.kind = ClientEvent::Kind::Reconnecting});
        commands_.fail_those_sent("the link was lost, before or after the command was carried out");
    } else if (status() == ClientStatus::Closed && told_status_ != ClientStatus::Closed) {
        wind_up();
    }
}

void Client::wind_up() {
    const Farewell& farewell = link_.farewell();
    // A stopping server answers all that it has before its farewell, so any other request crossed that
    // farewell.
    const bool crossed = told_status_ == ClientStatus::Connected && farewell.kind == Farewell::Kind::Shutdown;
    told_status_ = ClientStatus::Closed;
    uses_.end_session(crossed ? Refusal{.reason = Reason::Server, .fail = "shutdown"} : Refusal{});
    view_.give_up_prediction();
    std::ignore = commands_.take_unsent();
    commands_.fail_those_sent("the session is over");
    events_.push({.kind = ClientEvent::Kind::Disconnected, .name = farewell.text, .farewell = farewell.kind});
}

void Client::act() {
    view_.refresh();
    send_messages();
    body_.follow_seat();
    link_.flush();
}

void Client::predict_touches() {
    if (status() == ClientStatus::Connected) view_.predict_touches();
}

void Client::ask_about_touches() {
    OwnTouches& touches = view_.prediction().touches();
    if (!touches.should_ask(confirmed().settings(), tick())) return;
    const std::optional<PoseReport> pose = body_.pinned_report();
    if (!pose) return;
    touches.note_asked(pose->sequence, tick());
    sender_.ask_about(pose->sequence);
}

std::vector<UsePhase> Client::take_unsent_phases() {
    std::vector<UsePhase> phases = uses_.take_unsent();
    const std::optional<PoseReport> here = phases.empty() ? std::nullopt : body_.pinned_report();
    for (UsePhase& phase : phases) {
        phase.tick = tick();
        phase.pose = here;
    }
    return phases;
}

void Client::send_messages() {
    if (status() == ClientStatus::Connected) {
        ask_about_touches();
        sender_.send(commands_.take_unsent());
    }
    sender_.send(take_unsent_phases());
}

void Client::send_pose_update() {
    std::optional<PoseUpdate> update = body_.take_due_update();
    if (!update || status() != ClientStatus::Connected) return;
    if (body_.path().has_corners_due()) sender_.send_path();
    update->answered = uses_.answered_through();
    update->bodies = view_.prediction().bodies().due(confirmed());
    link_.send(std::move(*update));
}

void Client::send_again() {
    sender_.send_again(take_unsent_phases());
    sender_.send_path();
}

void Client::leave() {
    link_.hang_up({Farewell::Kind::Left, "the player left"});
    follow_link();
}

RequestNumber Client::use(EntityId target, SideChoice choice, const Value& argument) {
    predict_touches();
    const RequestNumber request = uses_.use(target, choice, argument);
    act();
    return request;
}

void Client::press() {
    predict_touches();
    // A game may press on every frame, and a server ends a link that sends too much.
    constexpr float seconds_between_misses = 0.2F;
    const bool tells_of_miss = tick() >= next_miss_tick_ && uses_.press_would_find_nothing();
    if (tells_of_miss)
        next_miss_tick_ = tick() + confirmed().settings().ticks_covering(seconds_between_misses);

    uses_.press();
    const Pose* pose = view_.own_pose();
    if (pose && (tells_of_miss || confirmed().switches.debug_player_use))
        link_.send(ClientBatch{.debug_aim = *pose, .found_nothing = tells_of_miss});
    act();
}

void Client::release() {
    uses_.release();
    act();
}

void Client::interrupt() {
    uses_.interrupt();
    act();
}

bool Client::complete(const Value& argument) {
    const bool completed = uses_.complete(argument);
    act();
    return completed;
}

RequestNumber Client::move(const Move& move) {
    predict_touches();
    const RequestNumber request = uses_.move(move);
    act();
    return request;
}

Client::BodyAnswer Client::set_body_pose(EntityId body, const Transform& place) {
    const Entity* entity = view_.expected().entities.find_live(body);
    if (!entity || entity->body.owner != player()) return BodyAnswer::NotOwned;
    if (!view_.prediction().bodies().set(view_.expected(), *entity, place)) return BodyAnswer::TooMany;
    view_.refresh();
    return BodyAnswer::Taken;
}

std::uint32_t Client::command(Command command) {
    if (status() == ClientStatus::Closed || commands_.unanswered() >= max_unanswered_commands) return 0;
    return commands_.give(std::move(command));
}

EntityId Client::aimed() const {
    const Pose* pose = view_.own_pose();
    return pose ? aim(shown(), player(), *pose, tick()) : EntityId::None;
}

std::vector<Offer> Client::offers(EntityId target) const {
    return offers_of(view_.expected(), tick(), player(), target, uses());
}

void Client::forge(Phase phase) {
    UsePhase message = uses_.own().latest_request();
    if (message.request == 0) return;
    message.phase = phase;
    message.tick = tick();
    message.pose = body_.pinned_report();
    sender_.send(std::vector{message});
    link_.flush();
}

}  // namespace ilk
