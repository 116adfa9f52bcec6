#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client-sdk/core/batch_sender.hpp"
#include "client-sdk/core/body.hpp"
#include "client-sdk/core/commands.hpp"
#include "client-sdk/core/server_link.hpp"
#include "client-sdk/core/uses.hpp"

namespace ilk {

/// More commands than this without a result are refused on the spot.
inline constexpr std::size_t max_unanswered_commands = 4096;
/// A game that lets this many events pile up unread is disconnected.
inline constexpr std::size_t max_waiting_events = 2'000'000;

/// One player's machine. It has no thread, clock or socket of its own: the C ABI, the scenario runner and
/// the simulator all drive this class. Its members do the work; it sets their order in a frame, and hands
/// each its share of the server's messages.
class Client {
public:
    /// Connects at the first update. `transport` must outlive the client.
    Client(ClientTransport& transport, const ClientOptions& options);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() = default;

    /// Takes what the server sent, runs uses and prediction up to `seconds` on any steady clock, and sends.
    void update(double seconds);
    /// The ids in an event resolve in shown() until the next update.
    [[nodiscard]] std::optional<ClientEvent> poll() { return events_.pop(); }

    /// Resumes the session over a new link, now.
    void reconnect() { link_.reconnect(); }
    [[nodiscard]] GeometryShelf& geometries() { return link_.geometries(); }
    /// Says goodbye. Further updates help it arrive.
    void leave();

    /// `pose.feet` is in world space, whatever it stands on. An eye height of 0 is the world's usual one.
    void set_pose(const Pose& pose) { body_.move(pose); }

    // These act at once: shown() has changed, events wait and the server has been told when they return.

    /// Gives the request's number, or 0 if there is no session yet or too many are unanswered.
    /// It is sent even if this machine can tell that it will fail.
    RequestNumber use(EntityId target, SideChoice choice = {}, const Value& argument = {});
    /// The use key goes down: aiming and the world's use rule decide what is used, and when.
    void press();
    /// The key comes up, after use() or press().
    void release();
    void interrupt();
    /// False if no `game` step of this player runs here.
    bool complete(const Value& argument = {});
    /// As use(). The caller gives the kind, and what the game chose: the thing, place, amount or velocity.
    RequestNumber move(const Move& move);

    enum class BodyAnswer : std::uint8_t { Taken, NotOwned, TooMany };
    /// Where the game's physics has a body that this player owns, in world space.
    BodyAnswer set_body_pose(EntityId body, const Transform& place);

    /// It leaves at the next update. Gives the ticket that the result will repeat, or 0.
    std::uint32_t command(Command command);

    [[nodiscard]] ClientStatus status() const { return link_.status(); }
    [[nodiscard]] EntityId player() const { return view_.mirror().player; }
    /// The name of the one that the room runs.
    [[nodiscard]] const std::string& world() const { return view_.mirror().world; }
    /// Rises whenever ids come to mean other entities. It is 0 until there is a view.
    [[nodiscard]] std::uint32_t generation() const { return events_.generation(); }
    [[nodiscard]] bool predicts() const { return view_.predicts(); }
    [[nodiscard]] int round_trip_ms() const { return link_.round_trip_ms(); }

    /// What the player sees at tick(): confirmed state, prediction over it, and movers that are easing.
    /// Empty until connected. Both references last until the next call that is not const.
    [[nodiscard]] const Scene& shown() const { return view_.shown(); }
    [[nodiscard]] const Scene& confirmed() const { return view_.mirror().scene; }
    [[nodiscard]] double tick() const { return view_.clock().now(); }
    /// Where to draw one of shown()'s entities.
    [[nodiscard]] SmoothPose smooth_pose(const Entity& entity) const { return view_.smooth_pose(entity); }
    /// Those that may be drawn elsewhere than before the last update.
    [[nodiscard]] std::vector<EntityId> moving() const { return view_.moving(); }
    /// Whether all requests are answered, and nothing shown is predicted or easing.
    [[nodiscard]] bool settled() const { return unanswered() == 0 && view_.is_settled(); }
    [[nodiscard]] std::size_t unanswered() const { return uses_.unanswered(); }

    [[nodiscard]] std::vector<UseView> uses() const { return uses_.running(); }
    [[nodiscard]] std::optional<UseView> own_use() const { return uses_.own_running(); }
    [[nodiscard]] EntityId aimed() const;
    [[nodiscard]] std::vector<Offer> offers(EntityId target) const;
    [[nodiscard]] std::span<const DebugShape> shapes() const { return shapes_; }

    // Scenarios misbehave through these two. The ABI has neither.

    /// While stalled, no step object of this player completes.
    void stall(bool stalled) { uses_.stall(stalled); }
    /// Tells the server that the latest request has reached `phase`, whether or not it has.
    void forge(Phase phase);

private:
    void receive();
    void take(const ServerBatch& batch);
    /// Tells the game and the other members of a link that is lost, or a session that is over.
    void follow_link();
    void wind_up();
    /// Shows what the player has just done, and tells the server.
    void act();
    void send_messages();
    /// Before anything is used: the pose may have changed since the last update.
    void predict_touches();
    void ask_about_touches();
    void send_pose_update();
    void send_again();
    /// The phases that the server has yet to be told of, as reached here and now.
    [[nodiscard]] std::vector<UsePhase> take_unsent_phases();

    ClientEvents events_;
    ServerLink link_;
    View view_;
    Body body_;
    Uses uses_;
    Commands commands_{events_};
    BatchSender sender_{link_, body_.path()};
    std::vector<DebugShape> shapes_;

    ClientStatus told_status_ = ClientStatus::Connecting;  ///< What the game has had events for.
    std::optional<double> last_update_;
    double next_miss_tick_ = 0;
};

}  // namespace ilk
