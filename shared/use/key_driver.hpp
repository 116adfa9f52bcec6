#pragma once

#include "shared/use/use_key.hpp"

namespace ilk {

/// The machine that a player's use key is on: her client, or the server for a character on it.
class KeyHost {
public:
    KeyHost() = default;
    KeyHost(const KeyHost&) = delete;
    KeyHost& operator=(const KeyHost&) = delete;
    virtual ~KeyHost() = default;

    /// What the player aims in.
    [[nodiscard]] virtual const Scene& scene() const = 0;
    /// Nothing while the player cannot aim, having no body. The driver fills in `down` and `running`.
    [[nodiscard]] virtual std::optional<KeyFrame> frame() const = 0;
    /// The use that the player asked for last, while it is under way.
    [[nodiscard]] virtual const UsePlan* running_plan() const = 0;

    /// Interrupts that use, and asks for this one. False if no request can be made now.
    virtual bool request(EntityId target, SideChoice choice, const Value& argument) = 0;
    /// Lets go of that use.
    virtual void let_go() = 0;
};

/// A player's use key, from what the game does with it to requests.
class KeyDriver {
public:
    /// The key goes down on an entity of the game's choosing. As any press does, that ends a latched use, and
    /// on the seat itself it does no more. False if a request was called for and could not be made.
    bool use(KeyHost& host, EntityId target, SideChoice choice, const Value& argument);
    /// The key goes down, after coming up if it had not. False if the press found nothing.
    bool press(KeyHost& host, const Value& argument = {});
    /// The key comes up, after use() or press().
    void release(KeyHost& host);
    /// Call this on each frame.
    void hold(KeyHost& host);

    /// Whether a press now would neither end a latched use nor come upon anything to use.
    [[nodiscard]] static bool would_find_nothing(const KeyHost& host);
    [[nodiscard]] bool is_down() const { return key_.down; }

private:
    KeyOrders move(KeyHost& host, bool down);

    UseKey key_;
    Value argument_;  ///< For each use that this press starts.
};

}  // namespace ilk
