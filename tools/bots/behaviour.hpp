#pragma once

#include "tools/bots/agenda.hpp"
#include "tools/bots/choices.hpp"
#include "tools/bots/hands.hpp"
#include "tools/navigation/atlas.hpp"

namespace ilk {

/// What a bot does with a connected client: it follows its agenda or else picks something, finds its way
/// there, deals with the doors and lifts between, and tries what is offered. It knows no world, and goes by
/// what its client shows.
class Behaviour {
public:
    Behaviour(std::uint64_t seed, Atlas& atlas, Coverage& coverage, Agenda agenda);

    void notice(const interlock::Client& client, const interlock::Event& event);

    /// Gives the number of the request that it made, or 0.
    [[nodiscard]] std::uint32_t play(interlock::Client& client, float seconds);
    /// Ends what it is doing, and stands still.
    void stand(interlock::Client& client);

private:
    enum class Doing : std::uint8_t { Resting, Walking, Waiting, Using, Sitting };

    [[nodiscard]] bool feels_like_it(float chance);
    void begin(Doing doing);
    void rest();
    void finish_goal();
    void give_up();
    [[nodiscard]] std::uint32_t set_out(interlock::Client& client);
    [[nodiscard]] std::optional<Outing> next_on_agenda(const Eyes& eyes, const NavMesh& mesh);
    [[nodiscard]] std::optional<Outing> choose(const interlock::Client& client, const NavMesh& mesh);
    [[nodiscard]] std::uint32_t walk(interlock::Client& client);
    void wait(const Eyes& eyes);
    /// False for a bot that is on its feet.
    [[nodiscard]] bool follow_seat(const interlock::Client& client);
    [[nodiscard]] std::uint32_t try_offers(interlock::Client& client, const Entity& target);
    [[nodiscard]] std::optional<interlock::Offer> pick(std::vector<interlock::Offer> offers,
                                                       Coverage::Thing& thing,
                                                       const std::optional<Deed>& planned);

    Random random_;
    Atlas& atlas_;
    Coverage& coverage_;
    Agenda agenda_;
    Legs legs_;
    std::optional<Hands> hands_;
    std::map<std::uint32_t, Coverage::Action*> actions_by_request_;

    Doing doing_ = Doing::Resting;
    float seconds_at_it_ = 0;
    float pause_seconds_ = 0;
    EntityId goal_ = EntityId::None;
    std::optional<Deed> planned_;       ///< What to do at the goal, if it is on the agenda.
    int starts_left_ = 0;               ///< How many more routes to the goal it will try.
    EntityId errand_ = EntityId::None;  ///< What it means to use first, to clear the way.
    std::set<EntityId> tried_controls_;
    bool obstacle_has_moved_ = false;
    bool has_looked_for_control_ = false;
    std::set<EntityId> stubborn_;  ///< Obstacles that it could not move, and now walks round.
};

}  // namespace ilk
