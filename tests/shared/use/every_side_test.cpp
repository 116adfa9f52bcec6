#include <deque>

#include "tests/shared/use/rig.hpp"

namespace ilk::test {
namespace {

/// The user's machine, the server and an observer, passing phases as the SDK and the room do.
/// A character on the server has no machine of its own.
class Machines {
public:
    Machines(const SideKind& kind, bool character_on_server, int delay_ticks)
        : user(kind.side(), user_machine),
          server(kind.side(), character_on_server ? server_character : server_machine),
          observer(kind.side(), observer_machine),
          has_user_(!character_on_server),
          delay_ticks_(delay_ticks) {
        for (Rig* rig : all()) {
            rig->listener = [this, rig](std::string_view name) { on_callback(*rig, name); };
        }
    }

    [[nodiscard]] std::vector<Rig*> all() {
        if (has_user_) return {&user, &server, &observer};
        return {&server, &observer};
    }

    void run() {
        constexpr int enough_ticks = 40;
        (has_user_ ? user : server).start();
        for (; tick_ < enough_ticks && !all_ended(); ++tick_) {
            while (!post_.empty() && post_.front().due <= tick_) {
                const Message message = post_.front();
                post_.pop_front();
                deliver(message);
            }
            if (each_tick) each_tick(tick_);
            for (Rig* rig : all()) {
                rig->wait(1);
            }
        }
    }

    Rig user;
    Rig server;
    Rig observer;
    std::function<void(int)> each_tick;
    std::function<void(Rig&)> inside_callback;

private:
    struct Message {
        int due = 0;
        Rig* to = nullptr;
        Phase phase = Phase::None;
        bool interrupted = false;
    };

    [[nodiscard]] bool all_ended() {
        return std::ranges::all_of(all(), [](const Rig* rig) { return rig->use.ended(); });
    }

    void on_callback(Rig& rig, std::string_view name) {
        if (name == "entity: use started") send(rig, Phase::Moving);
        if (name == "entered acting") send(rig, Phase::Acting);
        if (name == "entity: use finished") send(rig, Phase::Ending);
        if (inside_callback) inside_callback(rig);
    }

    void send(Rig& from, Phase phase) {
        for (Rig* to : all()) {
            const bool is_a_way = &from == &server ? to != &server : &from == &user && to == &server;
            if (is_a_way) post_.push_back({tick_ + delay_ticks_, to, phase, from.use.interrupted()});
        }
    }

    void deliver(const Message& message) {
        Rig& rig = *message.to;
        rig.start();
        if (&rig == &server && !message.interrupted && !rig.use.user_may_claim(message.phase)) return;
        rig.apply(message.phase, message.interrupted);
    }

    bool has_user_;
    int delay_ticks_;
    int tick_ = 0;
    std::deque<Message> post_;
};

/// Whether those of `order` that were heard came once each, and in that order.
bool heard_in_order(const Rig& rig, const Heard& order) {
    auto next = order.begin();
    for (const std::string_view name : rig.heard) {
        if (std::ranges::find(order, name) == order.end()) continue;
        next = std::find(next, order.end(), name);
        if (next == order.end()) return false;
        ++next;
    }
    return true;
}

/// The first thing that is wrong with how the use ended on this machine, or nothing.
std::string_view fault_in_end(Rig& rig) {
    static const Heard life{
        "data: use started",      "entity: use started", "entered acting",       "data: action started",
        "entity: action started", "action: started",     "completing",           "data: use finished",
        "move: retired",          "releasing",           "entity: use finished", "ended",
        "data: end broadcast"};
    static const Heard movement{"data: movement started", "move: started", "move: completed",
                                "data: movement ended",   "move: aborted", "data: use finished"};
    const long of_user = rig.use.context().machine.is_user ? 1 : 0;
    const long action_ends = rig.count("action: completed") + rig.count("action: interrupted");

    if (!rig.use.ended() || rig.use.phase() != Phase::None) return "it has not ended";
    if (!heard_in_order(rig, life) || !heard_in_order(rig, movement))
        return "an event is twice or out of order";
    if (rig.count("entity: use started") != 1 || rig.count("entity: use finished") != 1)
        return "an event is lost";
    if (rig.count("data: use started") != of_user || rig.count("data: end broadcast") != of_user) {
        return "the data object has not heard what it should";
    }
    if (rig.heard.back() != (of_user == 1 ? "data: end broadcast" : "ended"))
        return "an event follows the end";
    if (action_ends > rig.count("action: started")) return "the action finished more often than it started";
    if (rig.use.object(rig, Slot::Move) || rig.use.object(rig, Slot::Action)) return "an object is kept";
    if (!rig.shared.empty() || rig.data.entity_in_use()) return "the entity is not released";
    return {};
}

void check_all_ended(Machines& machines) {
    for (Rig* rig : machines.all()) {
        const std::string_view fault = fault_in_end(*rig);
        if (!fault.empty()) FAIL(std::string{fault}, doctest::toString(rig->heard));
    }
    CHECK(machines.observer.use.interrupted() == machines.server.use.interrupted());
}

template <class Story>
void for_every_side(Story story) {
    for (const SideKind& kind : every_side_kind()) {
        for (const bool character_on_server : {false, true}) {
            INFO(kind.text(), std::string{character_on_server ? ", by a character on the server" : ""});
            story(kind, character_on_server);
        }
    }
}

TEST_CASE("every kind of side plays to its end on every machine, with each object run where it should be") {
    for_every_side([](const SideKind& kind, bool character_on_server) {
        for (const int delay_ticks : {0, 1, 5}) {
            Machines machines{kind, character_on_server, delay_ticks};
            machines.run();
            check_all_ended(machines);
            for (Rig* rig : machines.all()) {
                const Machine machine = rig->use.context().machine;
                CHECK_FALSE(rig->use.interrupted());
                CHECK(rig->count("entity: action started") == (kind.action ? 1 : 0));
                CHECK(rig->count("move: started") == (runs_step(kind.move, machine) ? 1 : 0));
                CHECK(rig->count("action: completed") == (runs_step(kind.action, machine) ? 1 : 0));
            }
        }
    });
}

TEST_CASE("no machine finishes before the steps have had their time on a leader") {
    for_every_side([](const SideKind& kind, bool character_on_server) {
        const int moving = kind.move && kind.order == Order::AfterMove ? move_ticks : 0;
        const int least = moving + (kind.action ? action_ticks : 0);
        Machines machines{kind, character_on_server, 0};
        machines.inside_callback = [&](Rig& rig) {
            if (rig.heard.back() == "ended") CHECK(machines.all().front()->now >= least);
        };
        machines.run();
    });
}

TEST_CASE("every kind of side ends everywhere when the user or the server interrupts on any tick") {
    for_every_side([](const SideKind& kind, bool character_on_server) {
        for (int when = 0; when < move_ticks + action_ticks + 6; ++when) {
            for (const bool by_server : {false, true}) {
                Machines machines{kind, character_on_server, 2};
                Rig& interrupter = by_server ? machines.server : *machines.all().front();
                bool was_running = false;
                machines.each_tick = [&](int tick) {
                    if (tick != when) return;
                    was_running = interrupter.use.running();
                    interrupter.interrupt();
                };
                machines.run();
                check_all_ended(machines);
                if (was_running) CHECK(interrupter.use.interrupted());
            }
        }
    });
}

/// Does `mischief` from inside each callback of each machine in turn.
void from_inside_each_callback(const std::function<void(Rig&)>& mischief) {
    for_every_side([&](const SideKind& kind, bool character_on_server) {
        for (std::size_t chosen = 1, callbacks = 1; chosen <= callbacks; ++chosen) {
            Machines machines{kind, character_on_server, 1};
            callbacks = 0;
            Rig* victim = nullptr;
            machines.inside_callback = [&](Rig& rig) {
                if (++callbacks != chosen) return;
                if (rig.use.running()) victim = &rig;
                mischief(rig);
            };
            machines.run();
            for (Rig* rig : machines.all()) {
                const std::string_view fault = fault_in_end(*rig);
                if (!fault.empty()) FAIL(std::string{fault}, doctest::toString(rig->heard));
            }
            CHECK((!victim || victim->use.interrupted()));
        }
    });
}

TEST_CASE("every kind of side survives an interruption from inside each callback") {
    from_inside_each_callback([](Rig& rig) { rig.interrupt(true); });
}

TEST_CASE("every kind of side survives the removal of its entity from inside each callback") {
    from_inside_each_callback([](Rig& rig) {
        rig.shared.forget(Rig::lever);
        rig.interrupt();
    });
}

TEST_CASE("a use whose entity is removed inside a callback can be interrupted later, with nothing dangling") {
    for (const SideKind& kind : every_side_kind()) {
        INFO(kind.text());
        for (std::size_t chosen = 1, callbacks = 1; chosen <= callbacks; ++chosen) {
            Rig character{kind.side(), server_character};
            character.listener = [&](std::string_view /*name*/) {
                if (character.heard.size() == chosen) character.shared.forget(Rig::lever);
            };
            character.start();
            character.wait(move_ticks + action_ticks);
            character.interrupt();
            callbacks = character.heard.size();
            CHECK(std::string{fault_in_end(character)} == "");
        }
    }
}

TEST_CASE("a listener may interrupt from inside every callback, those of the interruption too") {
    for (const SideKind& kind : every_side_kind()) {
        for (const Machine machine : every_machine) {
            INFO(kind.text());
            Rig rig{kind.side(), machine};
            rig.start();
            rig.apply(Phase::Acting);
            rig.listener = [&](std::string_view /*name*/) { rig.interrupt(); };
            rig.interrupt();
            CHECK(std::string{fault_in_end(rig)} == "");
        }
    }
}

}  // namespace
}  // namespace ilk::test
