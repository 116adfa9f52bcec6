#include "tools/scenario/participant.hpp"

#include "shared/use/use_key.hpp"
#include "tools/scenario/step_commands.hpp"

namespace ilk {
namespace {

constexpr const char* cannot_ask = "the client cannot make a request now";

void steer(Participant& who, double seconds) {
    Client& client = *who.client;
    const Entity* body = who.steering ? client.shown().entities.find_live(who.steering->body) : nullptr;
    if (!body) return;
    Transform place = world_transform(client.shown(), *body, client.tick());
    const Vec3 way = who.steering->to - place.at;
    const float stride = who.steering->speed * static_cast<float>(seconds);
    const bool arrives = glm::length(way) <= stride;
    place.at = arrives ? who.steering->to : place.at + way * (stride / glm::length(way));
    if (client.set_body_pose(body->id, place) != Client::BodyAnswer::Taken || arrives) who.steering.reset();
}

EntityId move_character(Participant& who, const Step& step, double now) {
    const Client& client = *who.client;
    const EntityId target = who.character.take(step, client.shown(), client.tick(), client.player());
    report_pose(who, now);
    return target;
}

std::string use_on_client(Participant& who, const Step& step, double now, const Scene& elsewhere) {
    Client& client = *who.client;
    EntityId target = move_character(who, step, now);
    const Scene* known = &client.shown();
    // The request goes out even for something that this client has never seen.
    if (target == EntityId::None) {
        known = &elsewhere;
        target = nearest_named(*known, known->now, step.text("target"), who.character.pose().feet);
    }
    const Entity* entity = known->entities.find(target);
    if (!entity) return "nothing is called " + in_quotes(step.text("target"));
    const auto choice = choose_named_use(*known, client.player(), *entity, client.tick(), step.text("side"),
                                         step.text("action"));
    const RequestNumber request =
        client.use(target, choice.value_or(SideChoice{no_action, no_action}), step.value("argument"));
    return request == 0 ? cannot_ask : "";
}

/// As with a use, it may be something that this client has never seen.
EntityId known_to(const Participant& who, const std::string& name, const Scene& elsewhere) {
    const Client& client = *who.client;
    const Vec3& feet = who.character.pose().feet;
    const EntityId seen = nearest_named(client.shown(), client.tick(), name, feet, client.player());
    return seen != EntityId::None ? seen : nearest_named(elsewhere, elsewhere.now, name, feet);
}

std::string move_on_client(Participant& who, const Step& step, const Scene& elsewhere) {
    const Move move = move_for(step, known_to(who, step.text("target"), elsewhere),
                               known_to(who, step.text("holder"), elsewhere));
    if (step.keys.contains("holder") && move.to.holder == EntityId::None)
        return "nothing is called " + in_quotes(step.text("holder"));
    return who.client->move(move) == 0 ? cannot_ask : "";
}

void start_steering(Participant& who, const Step& step, const Scene& elsewhere) {
    const float metre = who.client->shown().settings().metre;
    who.steering = {known_to(who, step.text("target"), elsewhere), step.point("to"),
                    step.number_or("speed", walking_metres_per_second * metre)};
}

}  // namespace

void run_frame(Participant& who, double now) {
    Client& client = *who.client;
    const bool stalled = now < who.stalled_until;
    client.stall(stalled);
    if (who.has_body) {
        // A game that was paused does not make up for the lost time.
        const double elapsed = std::min(now - who.updated_at, 1 / who.spec.update_hz + 1e-6);
        const std::optional<UseView> use = stalled ? std::nullopt : client.own_use();
        steer(who, elapsed);
        who.character.follow_seat(client.shown(), client.tick(), client.player());
        who.character.advance(client.shown(), client.tick(), elapsed, use ? use->walk_to : std::nullopt);
        report_pose(who, now);
    }
    who.updated_at = now;
    client.update(now);
}

void report_pose(const Participant& who, double now) {
    Pose pose = who.character.pose();
    if (now < who.bad_poses_until) pose.feet.x = std::numeric_limits<float>::quiet_NaN();
    who.client->set_pose(pose);
}

void heed(Participant& who, const ClientEvent& event) {
    const Client& client = *who.client;
    if (event.kind == ClientEvent::Kind::Connected) {
        who.has_body = true;
    } else if (event.kind == ClientEvent::Kind::Correction) {
        who.character.hear_correction(std::get<Vec3>(event.value), !event.why);
    } else if (event.kind == ClientEvent::Kind::Place && event.entity == client.player()) {
        who.character.follow_seat(client.shown(), client.tick(), client.player(), true);
    } else if (event.kind == ClientEvent::Kind::Owner && who.steering && who.steering->body == event.entity) {
        who.steering.reset();
    }
}

std::string take_on_client(Participant& who, const Step& step, double now, const Scene& elsewhere) {
    Client& client = *who.client;
    const bool needs_view =
        step.type != StepType::Pause && step.type != StepType::Leave && step.type != StepType::Stall;
    if (needs_view && !who.has_body) return "the client is not connected yet";
    if (is_move(step.type)) return move_on_client(who, step, elsewhere);
    switch (step.type) {
        case StepType::Use:
            return use_on_client(who, step, now, elsewhere);
        case StepType::Press:
            move_character(who, step, now);
            client.press();
            break;
        case StepType::Release:
            client.release();
            break;
        case StepType::Interrupt:
            client.interrupt();
            break;
        case StepType::Complete:
            return client.complete(step.value("argument")) ? "" : "no game step is running";
        case StepType::Steer:
            start_steering(who, step, elsewhere);
            break;
        case StepType::Pause:
            who.paused_until = now + step.number_or("seconds", 0);
            break;
        case StepType::Leave:
            client.leave();
            break;
        case StepType::Stall:
            who.stalled_until = now + step.number_or("seconds", longest_scenario_seconds);
            client.stall(true);
            break;
        case StepType::Claim:
            client.forge(step.text("phase") == "acting" ? Phase::Acting : Phase::Ending);
            break;
        case StepType::BadPose:
            who.bad_poses_until = now + step.number_or("seconds", 0);
            report_pose(who, now);
            break;
        default:
            move_character(who, step, now);
    }
    return {};
}

bool is_on_link(StepType type) {
    return type == StepType::Drop || type == StepType::Reconnect || type == StepType::Link;
}

LinkConditions changed_link(const LinkConditions& link, const Step& step) {
    return {.rtt_ms = step.number_or("rtt_ms", link.rtt_ms),
            .jitter_ms = step.number_or("jitter_ms", link.jitter_ms),
            .loss = step.number_or("loss", link.loss),
            .duplication = step.number_or("duplication", link.duplication),
            .reordering = step.number_or("reordering", link.reordering)};
}

}  // namespace ilk
