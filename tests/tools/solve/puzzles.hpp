#pragma once

// Generated levels whose answers are known by how they are built. Each is a row of rooms with a lock between
// each two, and the switch `prize` in the last. What a lock needs lies in some room before it, so the level
// can be won; unless one lock has been broken, and then it cannot.

#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "shared/base/random.hpp"

namespace ilk::test {

enum class Lock : std::uint8_t {
    Key,
    Price,
    Lever,
    Hold,
    TimedGate,
    Lift,
    Plate,
    Chest,
    Script,
    Code,
    Winch,
    HeldGate,
    Count,
};

/// What makes honest play lose a level that could be won.
enum class Trap : std::uint8_t { None, Cupboard, DoorThatShuts, Pit, Count };

struct PuzzlePlan {
    std::uint64_t seed = 1;
    int players = 1;
    std::vector<Lock> locks;
    std::optional<std::size_t> broken;
    Trap trap = Trap::None;  ///< It is sprung at the first lock, which must be a `Key`.
};

/// A world's files.
class PuzzleFiles {
public:
    explicit PuzzleFiles(const PuzzlePlan& plan) : plan_{plan}, random_{plan.seed} {
        const float end = west_of(plan.locks.size() + 1);
        solid(0, 0, -1, end, width, 0);
        solid(0, width, 0, end, width + 0.4F, height);
        solid(-0.4F, 0, 0, 0, width, height);
        entity("class = 'spawn', at = [2, 4, 0]");
        entity("name = 'prize', class = 'switch', at = " + point(end - 2, 4, 1.2F));
        for (lock_ = 0; lock_ < plan.locks.size(); ++lock_) {
            add_lock();
        }
        add_trap();
    }

    [[nodiscard]] std::map<std::string, std::string> files() const {
        const std::string scripts = script_.empty() ? "" : "scripts = ['locks.lua']\n";
        std::map<std::string, std::string> all{
            {"puzzle.toml", scripts + "solid = [\n" + solids_ + "]\nentity = [\n" + entities_ + "]\n"}};
        if (!script_.empty()) all["locks.lua"] = script_;
        return all;
    }

private:
    static constexpr float length = 20;
    static constexpr float width = 14;
    static constexpr float height = 6;

    [[nodiscard]] static float west_of(std::size_t room) { return length * static_cast<float>(room); }

    [[nodiscard]] static std::string point(float x, float y, float z) {
        std::ostringstream text;
        text << '[' << x << ", " << y << ", " << z << ']';
        return text.str();
    }

    void solid(float x0, float y0, float z0, float x1, float y1, float z1) {
        solids_ += "{ min = " + point(x0, y0, z0) + ", max = " + point(x1, y1, z1) + " },\n";
    }

    /// `@` stands for the lock's number.
    [[nodiscard]] std::string numbered(std::string text) const {
        for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
            text.replace(at, 1, std::to_string(lock_));
        }
        return text;
    }
    void entity(const std::string& keys) { entities_ += "{ " + numbered(keys) + " },\n"; }

    /// Clear of the doors, and of the strip to the north where lofts are.
    [[nodiscard]] std::string spot_in(std::size_t room, float z) {
        const float x = west_of(room) + random_.between(5, length - 5);
        return "at = " + point(x, random_.between(1, 7), z);
    }
    [[nodiscard]] std::string spot_before(float z = 1) { return spot_in(random_.below(lock_ + 1), z); }

    [[nodiscard]] static std::string wired(const std::string& output, const std::string& input = "Open") {
        return "{ on = '" + output + "', target = 'door@', input = '" + input + "' }";
    }
    [[nodiscard]] static std::string needs(const std::string& condition) {
        return "side = [{ requires = [{ " + condition + " }], actions = [{}] }]";
    }

    void door(const std::string& keys) {
        const float x = west_of(lock_ + 1);
        const float y = static_cast<float>(2 + random_.below(5));
        solid(x - 0.2F, -1, 0, x + 0.2F, y - 1, height);
        solid(x - 0.2F, y + 1, 0, x + 0.2F, width, height);
        const std::string moves = random_.chance(0.5F) || is_timed()
                                      ? "travel = [0, 0, 2.4]"
                                      : "swing = 90, pivot = " + point(x, y - 1, 1.2F);
        entity("name = 'door@', class = 'door', size = [0.1, 2, 2.4], at = " + point(x, y, 1.2F) + ", " +
               moves + ", " + keys);
    }
    [[nodiscard]] bool is_timed() const {
        return plan_.locks[lock_] == Lock::TimedGate || plan_.locks[lock_] == Lock::HeldGate;
    }

    void add_lock() {
        const bool is_broken = plan_.broken == lock_;
        switch (plan_.locks[lock_]) {
            case Lock::Key:
                door(needs("item = 'key@', consume = true") + ", use_closes = 'never'");
                return entity("class = 'pickup', item = 'key@', " +
                              (is_broken ? spot_in(lock_ + 1, 1) : spot_before()));
            case Lock::Price:
                return add_price(is_broken);
            case Lock::Lever:
                door("usable = false");
                return entity("name = 'lever@', class = 'button', outputs = [" + wired("OnPressed") + "], " +
                              spot_before() + (is_broken ? ", locked = true" : ""));
            case Lock::Hold:
                door("usable = false");
                return entity("name = 'crank@', class = 'task', seconds = 3, outputs = [" +
                              wired("OnCompleted") + "], " + spot_before() + (is_broken ? ", jams = 1" : ""));
            case Lock::TimedGate:
                return add_timed_gate(is_broken);
            case Lock::Lift:
                return add_lift(is_broken);
            case Lock::Plate:
                return add_plate(is_broken);
            case Lock::Chest:
                return add_chest(is_broken);
            case Lock::Script:
                return add_script(is_broken);
            case Lock::Code:
                return add_code(is_broken);
            case Lock::Winch:
                door("usable = false");
                return entity("name = 'winch@', class = 'task', seconds = 1, workers = " +
                              std::to_string(plan_.players + (is_broken ? 1 : 0)) + ", outputs = [" +
                              wired("OnCompleted") + "], " + spot_before());
            default:
                return add_held_gate(is_broken);
        }
    }

    void add_price(bool is_broken) {
        door(needs("item = 'coin@', amount = 3, consume = true"));
        entity("class = 'pickup', item = 'coin@', amount = 2, " + spot_before());
        entity("class = 'pickup', item = 'coin@', touch_takes = true, " +
               (is_broken ? spot_in(lock_ + 1, 1) : spot_before()));
    }

    /// The button is 19 m off, which takes two seconds at top speed and six at a walk. Beyond the gate is
    /// another, which lets everyone else through.
    void add_timed_gate(bool is_broken) {
        const bool is_mere_show = is_broken && plan_.players > 1;
        door("usable = false, seconds = 0.2, wait = " + std::string{is_broken ? "0.8" : "3"} +
             (is_mere_show ? ", locked = true" : ""));
        for (const float x : {west_of(lock_) + 1, west_of(lock_ + 1) + 2}) {
            entity("class = 'button', outputs = [" + wired("OnPressed") + "], at = " + point(x, 8, 1.2F));
        }
    }

    void add_lift(bool is_broken) {
        const float x = west_of(lock_) + 6;
        door(needs("item = 'key@'"));
        solid(x + 3, 10, 0, x + 11, width, 4);
        entity("name = 'lift@', class = 'mover', seconds = 2, size = [3, 3, 0.2], at = " +
               point(x + 1.5F, 12, -0.05F) + ", travel = " + point(0, 0, is_broken ? 1.5F : 3.95F));
        entity(
            "class = 'button', parent = 'lift@', outputs = [{ on = 'OnPressed', target = 'lift@', input = "
            "'Toggle' }], at = " +
            point(x + 1.5F, 13.2F, 1.2F));
        entity("class = 'pickup', item = 'key@', at = " + point(x + 8, 13, 4.5F));
    }

    void add_plate(bool is_broken) {
        door("usable = false");
        entity("name = 'crate@', class = 'carryable', tags = ['" +
               std::string{is_broken ? "light" : "heavy@"} + "'], " + spot_before(0.15F));
        entity(
            "name = 'plate@', class = 'trigger', size = [1.5, 1.5, 0.2], players = false, objects = true, "
            "with_tag = 'heavy@', at = " +
            point(west_of(lock_) + 17, 9, 0.1F) + ", outputs = [" + wired("OnStartTouchAll") + ", " +
            wired("OnEndTouchAll", "Close") + "]");
    }

    void add_chest(bool is_broken) {
        door(needs("holding = 'idol@', consume = true") + ", use_closes = 'never'");
        entity(
            "name = 'chest@', class = 'prop', slots = [{ name = 'inside', count = 1, hidden = true, accepts "
            "= 'idol@' }], " +
            spot_before(0.5F) + ", side = [{ " + (is_broken ? "requires = [{ item = 'crowbar' }], " : "") +
            "actions = [{ input = 'Search' }] }]");
        entity("name = 'idol@', class = 'carryable', tags = ['idol@'], holder = 'chest@'");
    }

    /// Three bells must be rung in order. The broken lock wants a fourth.
    void add_script(bool is_broken) {
        door("usable = false");
        for (const char* number : {"1", "2", "3"}) {
            entity("name = 'bell@_" + std::string{number} +
                   "', class = 'prop', use_function = 'ring@', data = { number = " + number + " }, " +
                   spot_before());
        }
        script_ +=
            numbered(R"(function ring@(self)
    local door = world.find("door@")
    local next_bell = (door:get("rung") or 0) + 1
    door:set("rung", self:data("number") == next_bell and next_bell or nil)
    if door:get("rung") == )" +
                     std::string{is_broken ? "4" : "3"} + " then world.send(door, \"Open\") end\nend\n");
    }

    void add_code(bool is_broken) {
        const std::string code = std::to_string(1000 + random_.below(9000));
        door("usable = false");
        entity("name = 'note@', class = 'prop', secret = true, side = [{ actions = [{}] }], " +
               (is_broken ? spot_in(lock_ + 1, 1) : spot_before()) +
               ", outputs = [{ on = 'OnUseCommitted', target = '!activator', input = 'SetVariable', "
               "parameter = 'code@ " +
               code + "' }]");
        entity("name = 'keypad@', class = 'prop', secret = true, side = [{ actions = [{}] }], " +
               spot_in(lock_, 1) +
               ", outputs = [{ on = 'OnUseCommitted', target = 'code@', input = 'InValue' }]");
        entity("name = 'code@', class = 'case', secret = true, case01 = '" + code + "', outputs = [" +
               wired("OnCase01") + "]");
    }

    /// It is open only while somebody stands on a far plate. There is one on each side.
    void add_held_gate(bool is_broken) {
        const bool props_itself = plan_.players == 1 && !is_broken;
        const std::string shuts = props_itself ? "" : ", " + wired("OnEndTouchAll", "Close");
        door("usable = false, seconds = 0.2" +
             std::string{is_broken && plan_.players > 1 ? ", locked = true" : ""});
        for (const float x : {west_of(lock_) + 3, west_of(lock_ + 1) + 14}) {
            entity("class = 'trigger', size = [1, 1, 0.4], at = " + point(x, 8.5F, 0.2F) + ", outputs = [" +
                   wired("OnStartTouchAll") + shuts + "]");
        }
    }

    /// South of the first room is a yard, unless a wall shuts that off.
    void add_trap() {
        lock_ = 0;
        const float end = west_of(plan_.locks.size() + 1);
        const bool has_a_yard = plan_.trap == Trap::DoorThatShuts || plan_.trap == Trap::Pit;
        solid(0, -0.4F, 0, 8, 0, height);
        solid(has_a_yard ? 10 : 8, -0.4F, 0, end, 0, height);
        if (plan_.trap == Trap::Cupboard)
            entity("name = 'cupboard', class = 'switch', " + spot_in(0, 1) + ", " +
                   needs("item = 'key@', consume = true"));
        if (plan_.trap == Trap::Pit) solid(6, -6, -4, 12, 0, -3);
        if (plan_.trap != Trap::DoorThatShuts) return;
        solid(6, -8, -1, 12, 0, 0);
        entity(
            "name = 'yard_door', class = 'door', at = [9, -0.2, 1.2], size = [2, 0.1, 2.4], travel = [0, 0, "
            "2.4], usable = false, wait = 2");
        entity(
            "class = 'button', at = [13, 3, 1.2], outputs = [{ on = 'OnPressed', target = 'yard_door', input "
            "= 'Open' }]");
    }

    const PuzzlePlan& plan_;
    Random random_;
    std::size_t lock_ = 0;
    std::string solids_;
    std::string entities_;
    std::string script_;
};

/// One to three locks of any kind, for one player or two. Those of odd seeds cannot be won.
inline PuzzlePlan random_puzzle(std::uint64_t seed) {
    Random random{seed};
    PuzzlePlan plan{.seed = seed, .players = random.chance(0.25F) ? 2 : 1};
    for (std::size_t count = 1 + random.below(plan.players == 1 ? 3 : 2); count > 0; --count) {
        plan.locks.push_back(static_cast<Lock>(random.below(static_cast<std::size_t>(Lock::Count))));
    }
    if (seed % 2 == 1) plan.broken = random.below(plan.locks.size());
    return plan;
}

}  // namespace ilk::test
