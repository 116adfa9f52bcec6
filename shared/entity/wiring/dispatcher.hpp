#pragma once

#include <functional>
#include <map>
#include <utility>

#include "shared/entity/state/notice.hpp"
#include "shared/entity/state/scene.hpp"

namespace ilk {

/// What comes with a use.
struct UseCall {
    EntityId activator = EntityId::None;
    EntityId caller = EntityId::None;
    UseType type = UseType::Toggle;
    float value = 0;
    bool release = false;    ///< It ends a hold, and is owed even to an entity removed meanwhile.
    bool committed = false;  ///< The hold that it ends ran to its end.
};

/// What one chain may queue and deliver in one tick before it is taken for a loop and dropped.
inline constexpr int chain_budget = 20'000;
inline constexpr std::size_t max_queued_inputs = 100'000;
/// In their targets, names and parameters.
inline constexpr std::size_t max_queued_bytes = std::size_t{8} << 20U;
/// Direct calls from entity to entity nest no deeper than this.
inline constexpr int max_call_depth = 64;
/// An entity has no more variables than this, nor tags, nor kinds of item.
inline constexpr std::size_t max_table_entries = 256;
/// The longest name or text, in bytes, that such an entry holds.
inline constexpr std::size_t max_entry_bytes = 1024;
inline constexpr std::int32_t max_item_count = 1'000'000'000;

/// Why the table cannot take the entry, or nothing.
[[nodiscard]] std::string entry_fault(const Table& entries, std::string_view name, const Value& value);

/// How many more of the item the holder can take.
[[nodiscard]] std::int32_t room_for_item(const Entity& holder, std::string_view item);

/// Runs entity code on a scene: uses, inputs, outputs and timers. The server and a predicting client both run
/// this, and differ only at what a client cannot know: there the client stops, and the server goes on without
/// the cause. It keeps nothing from one tick to the next.
class Dispatcher {
public:
    enum class Mode : std::uint8_t { Authority, Prediction };

    Dispatcher(Scene& scene, Notices& notices, Mode mode = Mode::Authority)
        : scene_(scene), notices_(notices), mode_(mode) {}

    [[nodiscard]] Scene& scene() const { return scene_; }
    [[nodiscard]] bool predicting() const { return mode_ == Mode::Prediction; }

    /// Starts a new chain: what follows is the work of `cause`, which may be empty.
    void begin(const Cause& cause = {});
    [[nodiscard]] const Cause& cause() const { return cause_; }
    /// If the scene keeps chains, adds a link. What follows is put down to that.
    void trace(ChainLink::Kind kind, EntityId entity, std::string_view name = {});

    /// For code that is about to do what a client cannot foresee. False on a client, which must stop there.
    [[nodiscard]] bool leave_prediction();

    /// Runs the target's use function, or the nearest parent's. Says whether the use was accepted.
    /// A removed entity takes no use but `release`.
    bool use(EntityId target, const UseCall& call);
    /// Delivers an input at once. Says whether it was taken.
    bool send(EntityId target, std::string_view input, const Signal& signal);
    void queue(std::string target, std::string input, const Signal& signal, float delay);
    /// Queues one input for each connection of the output. `caller` is the entity itself unless given.
    void fire(EntityId entity, std::string_view output, EntityId activator, const Value& value = {},
              EntityId caller = EntityId::None);

    /// Replaces the entity's timer; `never` stops it.
    void set_timer(Entity& entity, Tick due);

    /// Runs the class's spawn code.
    void spawn(EntityId entity);
    /// Removes the entity and all that hangs from it, at once. Loose things and riders are left behind.
    void remove(EntityId entity);
    /// Keeps its place in the world. Refuses a cycle, and nesting too deep. `parent` may be `None`.
    bool set_parent(EntityId entity, EntityId parent);
    /// Puts the entity's centre at `point`, and gives it the rotation if there is one. Both are in world
    /// space. It leaves its slot.
    void place(EntityId entity, const Vec3& point, const std::optional<Quat>& rotation = {});
    /// Sets a variable, a tag or the like; an empty value erases it. False if that would pass a limit.
    bool set_entry(EntityId entity, Table Entity::* table, std::string_view name, const Value& value);
    /// A negative amount takes, down to zero. What does not fit is a problem, and is not given.
    void give(EntityId player, std::string_view item, std::int32_t amount);

    /// A script that fails has all its changes undone.
    void run_scripts_with(std::function<ScriptAnswer(const ScriptCall&)> run) {
        run_script_ = std::move(run);
    }
    /// The error of a script that has failed since this or begin() was last called, or nothing.
    [[nodiscard]] std::string take_script_error() { return std::exchange(script_error_, {}); }
    /// Notes what a script printed, and its error.
    void report(EntityId entity, const ScriptAnswer& answer);

    void note(Notice notice);
    void problem(EntityId entity, std::string text);

    /// Runs the timers that are due, then the inputs, including those that they queue without a delay.
    /// Once inputs have caused more work than the room has earned, the rest wait for a later tick.
    void run_due();

private:
    class Call;

    [[nodiscard]] Cause cause_after_wait() const;
    [[nodiscard]] bool spend(std::string_view target, std::string_view input);
    [[nodiscard]] std::optional<Value> converted(const Signal& signal, ValueType wanted) const;
    [[nodiscard]] bool may_work_on();
    void deliver(const QueuedInput& queued);
    Lineage log_link(ChainLink::Kind kind, EntityId entity, std::string_view name);
    void note_entry(const Entity& owner, Table Entity::* table, std::string_view name, const Value& value);
    /// What a script sends again to its own entity goes to the class, so that it can guard a class's work.
    [[nodiscard]] bool is_in_script(EntityId entity, std::string_view input) const;
    [[nodiscard]] bool call_script(const ScriptCall& call);

    Scene& scene_;
    Notices& notices_;
    Mode mode_;
    Cause cause_;
    Lineage lineage_;
    Cause unlogged_use_;  ///< That began this chain. Its link is made only if something comes of it.
    std::uint32_t chain_ = 0;
    int depth_ = 0;
    std::map<std::uint32_t, int> spent_;

    std::function<ScriptAnswer(const ScriptCall&)> run_script_;
    std::vector<const ScriptCall*> running_scripts_;
    /// Empty for one that has been dropped with its loop.
    std::vector<std::optional<InputQueue::Position>> queued_by_scripts_;
    std::string script_error_;
};

}  // namespace ilk
