// The game's own move handlers, actions and data objects: its animations and its pathing.
// Steps::update() calls them, in the game's own loop. They may call anything on the client but update().
#pragma once

#include <array>
#include <functional>
#include <map>
#include <tuple>

#include "client.hpp"

namespace interlock {

/// A move handler or an action. It runs on the machines that its policy names: with `all_machines`, for other
/// players' uses too. Interlock says when it starts and finishes, as the server's clock and verdict require.
class StepObject {
public:
    StepObject() = default;
    StepObject(const StepObject&) = delete;
    StepObject& operator=(const StepObject&) = delete;
    virtual ~StepObject() = default;

    virtual void start(Client& /*client*/, const StepChanged& /*step*/) {}
    /// Once a frame while it runs. A walk should take the player to `use.walk_to`. A `game` step calls
    /// `client.complete()` when it is done, if the use is this player's.
    virtual void update(Client& /*client*/, const UseInfo& /*use*/) {}
    /// `step.change` says whether it completed or was interrupted. The entity's own move handler is told of
    /// an interruption even after it has completed, as it may be holding the character in place.
    virtual void finish(Client& /*client*/, const StepChanged& /*step*/) {}
    /// For a move handler: the use is over.
    virtual void retire(Client& /*client*/, const StepChanged& /*step*/) {}
};

/// What the game keeps about this player's use of one entity. The calls come in this order, though in
/// parallel order the movement may end after the action starts.
class UseData {
public:
    UseData() = default;
    UseData(const UseData&) = delete;
    UseData& operator=(const UseData&) = delete;
    virtual ~UseData() = default;

    virtual void use_started(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void movement_started(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void movement_finished(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void movement_ended(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void action_started(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void action_finished(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void finishing_use(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void use_finished(Client& /*client*/, const HookCalled& /*use*/) {}
    virtual void use_ended(Client& /*client*/, const HookCalled& /*use*/) {}
};

/// Owns the game's objects, and calls them.
class Steps {
public:
    /// Either may give null, or be left empty. A `per_execution` step gets a fresh object, which is freed at
    /// the use's end. A `shared_per_object` one, like a data object, is made once and lasts as long as its
    /// entity.
    std::function<std::unique_ptr<StepObject>(const StepChanged&)> make_step;
    std::function<std::unique_ptr<UseData>(Entity)> make_data;

    /// Give it each update's events.
    void update(Client& client, const std::vector<Event>& events) {
        for (const Event& event : events) {
            event.match([&](const StepChanged& step) { pass_on(client, step); },
                        [&](const HookCalled& call) { pass_on(client, call); },
                        [&](const UseFinished& use) { let_go_of(use); },
                        [&](const Removed& removed) { owned_.erase(removed.entity); });
        }
        if (taken_.empty()) return;
        for (const UseInfo& use : client.uses()) {
            for (const bool is_move : {true, false}) {
                const auto found = taken_.find({use.user, use.request, is_move});
                if (found != taken_.end() && found->second.running) found->second.object->update(client, use);
            }
        }
    }

private:
    struct Taken {
        std::shared_ptr<StepObject> object;
        bool running = true;
    };
    struct Owned {
        std::map<std::pair<int, int>, std::shared_ptr<StepObject>> steps;  ///< By side, and action or -1.
        std::unique_ptr<UseData> data;
    };

    std::shared_ptr<StepObject> object_for(const StepChanged& step) {
        if (!make_step) return nullptr;
        if (!step.is_shared) return make_step(step);
        std::shared_ptr<StepObject>& own =
            owned_[step.entity].steps[{step.side, step.is_move ? -1 : step.action}];
        if (!own) own = make_step(step);
        return own;
    }

    void pass_on(Client& client, const StepChanged& step) {
        const std::tuple key{step.user, step.request, step.is_move};
        if (step.change == StepChange::Started) {
            if (auto object = object_for(step)) taken_[key] = {std::move(object)};
        }
        const auto found = taken_.find(key);
        if (found == taken_.end()) return;
        Taken& taken = found->second;
        taken.running = step.change == StepChange::Started;
        if (taken.running) {
            taken.object->start(client, step);
        } else if (step.change == StepChange::Retired) {
            taken.object->retire(client, step);
        } else {
            taken.object->finish(client, step);
        }
    }

    void pass_on(Client& client, const HookCalled& call) {
        using Call = void (UseData::*)(Client&, const HookCalled&);
        static constexpr std::array<Call, 9> by_hook{
            &UseData::use_started,    &UseData::movement_started, &UseData::movement_finished,
            &UseData::movement_ended, &UseData::action_started,   &UseData::action_finished,
            &UseData::finishing_use,  &UseData::use_finished,     &UseData::use_ended,
        };
        const auto hook = static_cast<std::size_t>(call.hook);
        if (!make_data || hook >= by_hook.size()) return;
        std::unique_ptr<UseData>& data = owned_[call.entity].data;
        if (!data) data = make_data(call.entity);
        if (data) (data.get()->*by_hook[hook])(client, call);
    }

    void let_go_of(const Use& use) {
        taken_.erase({use.user, use.request, true});
        taken_.erase({use.user, use.request, false});
    }

    /// By user, request, and whether it is a move.
    std::map<std::tuple<Entity, std::uint32_t, bool>, Taken> taken_;
    std::map<Entity, Owned> owned_;
};

}  // namespace interlock
