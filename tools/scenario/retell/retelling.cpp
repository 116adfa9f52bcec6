#include "tools/scenario/retell/retelling.hpp"

#include <algorithm>

#include "shared/base/overloaded.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/usable.hpp"
#include "tools/scenario/retell/part.hpp"
#include "tools/scenario/step_commands.hpp"
#include "tools/scenario/trace.hpp"

namespace ilk {
namespace {

class Reteller {
public:
    explicit Reteller(Replayer& replayer) : replayer_(replayer), scene_(replayer.room().scene()) {}

    Scenario run() && {
        scenario_.world = std::make_shared<const World>(replayer_.world());
        scenario_.save = replayer_.start().save;
        scenario_.seed = replayer_.start().seed;
        for (int tick = 0; replayer_.step() && !is_closing(); ++tick) {
            now_ = static_cast<double>(tick) / scene_.settings().tick_rate;
            if (now_ > longest_scenario_seconds) break;
            take_step(replayer_.recorded());
        }

        scenario_.run_for = now_;
        for (auto& [id, part] : parts_) {
            std::move(part).write_into(scenario_);
        }
        std::ranges::stable_sort(scenario_.steps, {}, &Step::t);
        expect_the_same();
        return std::move(scenario_);
    }

private:
    /// The verdicts of a shutdown or a reload are no part of the story.
    [[nodiscard]] bool is_closing() const {
        const std::string& why = replayer_.room().state().suspension;
        return why == "shutdown" || why == "reload";
    }

    void take_step(const RecordedStep& step) {
        note_changes();
        std::vector<const Command*> commands;
        const Overloaded take_input{
            [&](const Join& join) { joins_[join.ticket] = join; },
            [&](const PoseInput& moved) { for_part(moved.player, [&](Part& part) { part.hear(now_); }); },
            [&](const PhaseInput& said) { for_part(said.phase.user, [&](Part& part) { take(part, said); }); },
            [&](const Leave& leave) {
                for_part(leave.player, [&](Part& part) { part.leave(now_, leave.may_return); });
            },
            [&](const CommandInput& given) { commands.push_back(&given.command); },
            [](const auto& /*other*/) {},
        };
        for (const RoomInput& input : step.inputs) {
            std::visit(take_input, input);
        }

        std::size_t results = 0;
        const Overloaded take_event{
            [&](const Joined& joined) { add_part(joined); },
            [&](const Verdict& verdict) { take(verdict); },
            [&](const Notice& notice) {
                if (notice.kind == Notice::Kind::Place)
                    for_part(notice.entity, [](Part& part) { part.jump(); });
            },
            [&](const CommandResult& result) {
                const Command* command = results < commands.size() ? commands[results++] : nullptr;
                if (command && result.error.empty()) take(*command);
            },
            [&](const Correction& moved) {
                if (!moved.why) for_part(moved.player, [](Part& part) { part.jump(); });
            },
            [](const auto& /*other*/) {},
        };
        for (const RoomEvent& event : step.events) {
            std::visit(take_event, event);
        }
        for (const auto& [id, player] : replayer_.room().state().players) {
            const Pose* pose = player.track.pose();
            if (pose)
                for_part(id, [&](Part& part) { part.stand(now_, world_feet(scene_, *pose, scene_.now)); });
        }
    }

    template <class Visit>
    void for_part(EntityId player, Visit visit) {
        if (const auto found = parts_.find(player); found != parts_.end()) visit(found->second);
    }

    void note_changes() {
        for (const auto& [id, before] : scene_.entities.changes()) {
            const Entity& entity = *scene_.entities.find(id);
            names_.try_emplace(id, trace_name(entity));
            if (before && !entity.spawned && before->state_name() != entity.state_name()) {
                final_states_[id] = entity.state_name();
            }
        }
    }

    [[nodiscard]] std::string named(EntityId id) const {
        if (const auto known = names_.find(id); known != names_.end()) return known->second;
        const Entity* entity = scene_.entities.find(id);
        return entity ? trace_name(*entity) : "";
    }

    /// Someone who leaves and joins again is two players to a scenario.
    std::string unique_name(const std::string& name) {
        std::string unique = name;
        for (int stay = 2; unique.empty() || !taken_names_.insert(unique).second; ++stay) {
            unique = name + " (" + std::to_string(stay) + ')';
        }
        return unique;
    }

    void add_part(const Joined& joined) {
        const auto found = replayer_.room().state().players.find(joined.player);
        if (found == replayer_.room().state().players.end()) return;
        const Player& player = found->second;
        if (player.spectator && !player.on_server) return;

        PlayerSpec spec{
            .name = unique_name(named(joined.player)), .joins_at = now_, .on_server = player.on_server};
        const auto join = joins_.extract(joined.ticket);
        if (join) {
            const Belongings kept = join.mapped().belongings.value_or(Belongings{});
            spec.items = std::move(join.mapped().items);
            for (const auto& [name, value] : kept.items) {
                spec.items.emplace(name, value);
            }
            spec.tags = std::move(join.mapped().tags);
            for (const auto& [name, value] : kept.tags) {
                spec.tags.emplace(name, value);
            }
        }
        names_[joined.player] = spec.name;
        parts_.emplace(joined.player, Part{std::move(spec), scene_.settings()});
    }

    void take(Part& part, const PhaseInput& said) {
        const UsePhase& phase = said.phase;
        part.hear(now_, said.round_trip_ms);
        if (part.is_new(phase.request) && phase.move) return make_move(part, phase.request, *phase.move);
        if (part.is_new(phase.request)) begin_use(part, phase);
        part.follow(now_, phase);
    }

    void make_move(Part& part, RequestNumber request, const Move& move) {
        Table keys{{"target", named(move.thing)}};
        switch (move.kind) {
            case Move::Kind::Select:
                return part.move(now_, request, StepType::Select, {{"index", std::max(move.to.index, 0)}});
            case Move::Kind::PutDown:
                return part.move(now_, request, StepType::PutDown, {});
            case Move::Kind::Throw:
                return part.move(now_, request, StepType::Throw,
                                 {{"velocity", move.vector.value_or(Vec3{0})}});
            case Move::Kind::Dismount:
                return part.move(now_, request, StepType::Dismount, {});
            case Move::Kind::Own:
                return part.move(now_, request, StepType::Own, std::move(keys));
            case Move::Kind::Transfer:
                break;
        }
        if (!named(move.to.holder).empty()) keys["holder"] = named(move.to.holder);
        if (!move.to.slot.empty()) keys["slot"] = move.to.slot;
        if (move.to.index >= 0) keys["index"] = move.to.index;
        if (move.amount > 0) keys["amount"] = move.amount;
        part.move(now_, request, StepType::Move, std::move(keys));
    }

    void begin_use(Part& part, const UsePhase& asked) {
        Table keys{{"target", named(asked.entity)}};
        if (type_of(asked.argument) != ValueType::None) keys["argument"] = asked.argument;
        const Entity* target = scene_.entities.find(asked.entity);
        const std::span<const Side> sides =
            target ? sides_of(scene_, use_owner(scene_, *target)) : std::span<const Side>{};
        const Side* side = asked.side < sides.size() ? &sides[asked.side] : nullptr;
        const Action* action =
            side && asked.action < side->actions.size() ? &side->actions[asked.action] : nullptr;
        if (side && sides.size() > 1 && !side->name.empty()) keys["side"] = side->name;
        if (action && side->actions.size() > 1 && !action->name.empty()) keys["action"] = action->name;
        part.begin_use(now_, asked.request, std::move(keys), action && action->step.kind == StepKind::Game);
    }

    void take(Command command) {
        // Poses are retold as walks, and another level is another recording.
        if (command.verb == Verb::SetPose || command.verb == Verb::ChangeLevel) return;
        const EntityId player = command.player.id != EntityId::None
                                    ? command.player.id
                                    : find_player(scene_, command.player.name);
        if (parts_.contains(player)) {
            command.player.name = named(player);
        } else if (!taken_names_.contains(command.player.name)) {
            command.player.name.clear();
        }
        if (command.target.id != EntityId::None) command.target.name = named(command.target.id);

        std::optional<Step> step = step_for(command);
        if (!step || (step->player.empty() && info_of(step->type).player == StepTypeInfo::Player::Needed))
            return;
        step->t = step_time(now_, scene_.settings());
        scenario_.steps.push_back(std::move(*step));
    }

    void take(const Verdict& verdict) {
        if (!parts_.contains(verdict.user) || named(verdict.entity).empty()) return;
        if (verdict.why.reason == Reason::Timeout) parts_.at(verdict.user).time_out(now_);
        Table fields{{"event", "verdict"},
                     {"user", named(verdict.user)},
                     {"entity", named(verdict.entity)},
                     {"outcome", std::string{name_of(verdict.outcome)}}};
        if (verdict.why) fields["reason"] = std::string{name_of(verdict.why.reason)};
        const auto same = std::ranges::find(scenario_.expectations, fields, &Expectation::fields);
        if (same == scenario_.expectations.end()) {
            scenario_.expectations.push_back({.fields = std::move(fields)});
        } else {
            same->most = ++same->least;
        }
    }

    void expect_the_same() {
        for (const auto& [id, state] : final_states_) {
            const Table fields{{"event", "final"}, {"entity", named(id)}, {"state", state}};
            scenario_.expectations.push_back({.fields = fields});
        }
        for (Expectation& expected : scenario_.expectations) {
            expected.fields["machine"] = std::string{server_machine_name};
        }
    }

    Replayer& replayer_;
    const Scene& scene_;
    Scenario scenario_;
    double now_ = 0;
    std::map<std::uint32_t, Join> joins_;  ///< By ticket.
    std::map<EntityId, Part> parts_;
    std::map<EntityId, std::string> names_;
    std::set<std::string, NameOrder> taken_names_{std::string{server_machine_name}};
    std::map<EntityId, std::string> final_states_;
};

}  // namespace

Scenario retell(Replayer& replayer) {
    return Reteller{replayer}.run();
}

}  // namespace ilk
