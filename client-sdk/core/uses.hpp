#pragma once

#include "client-sdk/core/observed_uses.hpp"
#include "client-sdk/core/offers.hpp"
#include "client-sdk/core/own_moves.hpp"
#include "client-sdk/core/own_uses.hpp"
#include "shared/use/key_driver.hpp"

namespace ilk {

/// More requests than this without a verdict are refused on the spot.
inline constexpr std::size_t max_unanswered_requests = 64;

/// Every use on this machine: the player's own, with the key that starts them, and those that she observes.
/// Her moves are here too, since they are numbered and sent with her uses.
class Uses final : private KeyHost {
public:
    Uses(View& view, ClientEvents& events) : view_(view), events_(events) {}

    // What the player does. Client says what each means.
    RequestNumber use(EntityId target, SideChoice choice, const Value& argument);
    void press();
    RequestNumber move(const Move& move);
    void release() { key_.release(*this); }
    void interrupt() { own_.interrupt(); }
    bool complete(const Value& argument) { return own_.complete(argument); }
    void stall(bool stalled) { own_.stalled = stalled; }

    void pass_time(double seconds) { own_.pass_time(seconds); }
    /// Runs every use, and the key, up to now.
    void advance();

    /// Call this before the view takes a batch with a welcome.
    void prepare_for_welcome(const ServerBatch& batch);
    /// Takes the batch's phases and verdicts, after the view has its patches.
    void hear(const ServerBatch& batch);
    void drop_those_of(std::span<const EntityId> users) { observed_.drop_those_of(users); }
    /// Ends them all. `unheard` is the verdict for requests that the server is known never to have had.
    void end_session(const Refusal& unheard);

    /// The messages that have changed since they were last taken.
    [[nodiscard]] std::vector<UsePhase> take_unsent();

    [[nodiscard]] bool press_would_find_nothing() const { return KeyDriver::would_find_nothing(*this); }
    [[nodiscard]] std::size_t unanswered() const { return own_.unanswered() + moves_.unanswered(); }
    /// It has the verdicts of this request and all before.
    [[nodiscard]] RequestNumber answered_through() const;

    [[nodiscard]] const OwnUses& own() const { return own_; }
    [[nodiscard]] std::optional<UseView> own_running() const;
    [[nodiscard]] std::vector<UseView> running() const;

private:
    [[nodiscard]] const Scene& scene() const override { return view_.shown(); }
    [[nodiscard]] std::optional<KeyFrame> frame() const override;
    [[nodiscard]] const UsePlan* running_plan() const override;
    bool request(EntityId target, SideChoice choice, const Value& argument) override;
    void let_go() override { own_.release(); }

    View& view_;
    ClientEvents& events_;
    SharedSteps shared_steps_;
    OwnUses own_{view_, events_, shared_steps_};
    OwnMoves moves_{view_, events_};
    RequestNumber last_request_ = 0;
    ObservedUses observed_{view_, events_, shared_steps_};
    KeyDriver key_;
    bool has_session_ = false;
};

}  // namespace ilk
