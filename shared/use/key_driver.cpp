#include "shared/use/key_driver.hpp"

#include "shared/entity/query/aiming.hpp"

namespace ilk {

bool KeyDriver::use(KeyHost& host, EntityId target, SideChoice choice, const Value& argument) {
    key_ = {};
    if (const UsePlan* seat = host.running_plan(); is_latched(seat)) {
        const bool only_gets_up = target == seat->entity || target == seat->aimed;
        host.let_go();
        if (only_gets_up) return true;
    }
    return host.request(target, choice, argument);
}

bool KeyDriver::press(KeyHost& host, const Value& argument) {
    if (key_.down) move(host, false);
    argument_ = argument;
    return !move(host, true).deny;
}

bool KeyDriver::would_find_nothing(const KeyHost& host) {
    const std::optional<KeyFrame> frame = host.frame();
    if (!frame || is_latched(host.running_plan())) return false;
    const Scene& scene = host.scene();
    return !scene.switches.allow_player_use ||
           aim(scene, frame->player, frame->pose, frame->tick) == EntityId::None;
}

void KeyDriver::release(KeyHost& host) {
    if (key_.down) {
        move(host, false);
    } else if (!is_latched(host.running_plan())) {
        host.let_go();
    }
}

void KeyDriver::hold(KeyHost& host) {
    if (key_.down) move(host, true);
}

KeyOrders KeyDriver::move(KeyHost& host, bool down) {
    std::optional<KeyFrame> frame = host.frame();
    if (!frame) {
        key_ = {};
        return {};
    }
    frame->down = down;
    frame->running = host.running_plan();

    const KeyOrders orders = update_use_key(key_, host.scene(), *frame);
    if (orders.release) host.let_go();
    const bool has_asked =
        orders.start != EntityId::None && host.request(orders.start, orders.choice, argument_);
    if (has_asked && orders.tap) host.let_go();
    return orders;
}

}  // namespace ilk
