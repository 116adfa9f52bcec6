// A host's members: coming, changing links, being heard and going.

#include <algorithm>
#include <utility>

#include "server/room/luggage.hpp"
#include "server/room/players.hpp"
#include "server/session/host/room_host.hpp"

namespace ilk {

Member& RoomHost::add_member(const SessionKey& key, Join join, Outbox& outbox, bool trusted) {
    Member& member = members_.emplace_back(key, std::move(join));
    member.outbox_ = &outbox;
    member.trusted_ = trusted;
    await_welcome(member);
    return member;
}

Member& RoomHost::replace_member(Member& namesake, const SessionKey& key, Join join, Outbox& outbox,
                                 bool trusted) {
    Member& heir = add_member(key, std::move(join), outbox, trusted);
    waiting_.pop_back();
    namesake.heir_ = key;
    dismiss(namesake, {Farewell::Kind::Kicked, "the same player has joined from elsewhere"});
    return heir;
}

void RoomHost::reconnect(Member& member, Outbox& outbox, bool trusted) {
    member.outbox_ = &outbox;
    member.trusted_ = trusted;
    member.is_unclaimed_ = false;
    member.receipts_.send_again();
    if (member.stage_ != Member::Stage::Waiting) await_welcome(member);
}

void RoomHost::hand_to(Member& member, const SessionKey& key, Outbox& outbox, bool trusted) {
    member.key_ = key;
    member.receipts_ = {};
    reconnect(member, outbox, trusted);
}

void RoomHost::excuse(Member& member) {
    // A client gives a link up after 3 s, and may have to wait as long again for its next try to be answered.
    constexpr float seconds_to_come_back = 5;
    if (!open_ || !member.outbox_) return;
    const Scene& scene = open_->room.scene();
    const auto player = open_->room.state().players.find(member.player_);
    if (player == open_->room.state().players.end() || is_silent(scene, player->second)) return;
    // Or a server that keeps stalling would never notice who has gone.
    if (std::exchange(member.was_heard_, false))
        member.excused_for_ = scene.settings().ticks_covering(seconds_to_come_back);
}

void RoomHost::vouch_for_excused() {
    for (Member& member : members_) {
        if (member.excused_for_ == 0) continue;
        --member.excused_for_;
        if (member.player_ == EntityId::None || member.ending_) continue;
        if (member.excused_for_ > 0) {
            inputs_.emplace_back(PoseInput{member.player_});
        } else if (!member.outbox_) {
            inputs_.emplace_back(Leave{member.player_, true});
        }
    }
}

void RoomHost::disconnect(Member& member) {
    member.outbox_ = nullptr;
    member.stage_ = Member::Stage::Away;
    if (member.player_ != EntityId::None && !member.ending_ && member.excused_for_ == 0)
        inputs_.emplace_back(Leave{member.player_, true});
}

void RoomHost::dismiss(Member& member, const Farewell& farewell) {
    if (member.ending_) return;
    member.ending_ = farewell;
    if (member.player_ != EntityId::None) inputs_.emplace_back(Leave{member.player_});
}

void RoomHost::dismiss_all(const Farewell& farewell) {
    for (Member& member : members_) {
        dismiss(member, farewell);
    }
}

void RoomHost::hand_on(const Member& member) {
    const auto heir = std::ranges::find(members_, *member.heir_, &Member::key_);
    if (heir == members_.end()) return;
    heir->join_.belongings = member.join_.belongings;
    if (heir->outbox_) await_welcome(*heir);
}

void RoomHost::remove_ended(const std::function<void(const Member&)>& tell) {
    for (auto member = members_.begin(); member != members_.end();) {
        // The room must see the player leave first.
        if (!member->ending_ || member->is_entering_ || by_player_.contains(member->player_)) {
            ++member;
            continue;
        }
        const Tick tick = open_ ? std::max(open_->room.scene().now, 0) : 0;
        if (member->outbox_) member->outbox_->add({.tick = tick, .farewell = member->ending_});
        for (HubListener* listener : listeners_) {
            listener->farewell_given(name_, member->join_.name, *member->ending_);
        }
        if (member->heir_) hand_on(*member);
        const Entity* body = open_ ? open_->room.scene().entities.find(member->player_) : nullptr;
        if (body && member->is_unclaimed_ && !member->join_.guest)
            absent_[member->join_.name] = plain_belongings(*body);
        tell(*member);
        waiting_.remove(&*member);
        member = members_.erase(member);
    }
}

Member* RoomHost::member_named(std::string_view name) {
    const auto is_it = [&](const Member& member) { return same_name(member.join_.name, name); };
    const auto found = std::find_if(members_.rbegin(), members_.rend(), is_it);
    return found == members_.rend() ? nullptr : &*found;
}

Member* RoomHost::member_of(EntityId player) const {
    const auto found = by_player_.find(player);
    return found == by_player_.end() ? nullptr : found->second;
}

void RoomHost::await_welcome(Member& member) {
    member.stage_ = Member::Stage::Waiting;
    waiting_.push_back(&member);
}

void RoomHost::enter_room(Member& member) {
    member.join_.ticket = ++last_ticket_;
    member.is_entering_ = true;
    member.join_.last_request = member.receipts_.last_request();
    Join join = member.join_;
    member.join_.belongings.reset();
    auto absent = absent_.extract(join.name);
    if (absent && !join.belongings && !join.guest) join.belongings = std::move(absent.mapped());
    if (options_.storage) options_.storage->recall_player(*open_, join);
    const bool has_travelled = std::exchange(member.is_travelling_, false);
    if (options_.amend_join && !has_travelled) options_.amend_join(name_, join);
    inputs_.emplace_back(std::move(join));
}

std::size_t RoomHost::call_waiting(std::size_t budget) {
    if (waiting_.empty() || !open_ || is_changing()) return 0;
    const Scene& scene = open_->room.scene();
    // The first step after a save sees the last run's players out, which may change what they have.
    if (open_->save && scene.now <= open_->save->now) return 0;

    std::size_t spent = 0;
    while (!waiting_.empty() && spent < budget) {
        Member& member = *waiting_.front();
        waiting_.pop_front();
        if (member.ending_ || member.stage_ != Member::Stage::Waiting) continue;

        spent += welcome_size(*open_, *member.outbox_) + 1;
        member.stage_ = Member::Stage::Called;
        if (member.player_ == EntityId::None && !member.is_entering_) enter_room(member);
    }
    return spent;
}

/// Whether the ids in a client's message mean what they mean in the room.
bool RoomHost::is_current(const Member& member, std::uint32_t generation) const {
    return member.player_ != EntityId::None && generation == generation_;
}

void RoomHost::take(Member& member, ClientBatch batch, std::int32_t round_trip_ms) {
    const bool current = is_current(member, batch.world_generation);
    for (Command& command : batch.commands) {
        std::string error = "only a trusted connection may give commands";
        if (member.trusted_)
            error = current ? fault_in(command) : "the world was reloaded while the command was on its way";
        if (error.empty()) {
            inputs_.emplace_back(CommandInput{member.player_, std::move(command)});
            continue;
        }
        member.receipts_.add(
            CommandResult{.sender = member.player_, .ticket = command.ticket, .error = error});
    }
    if (current && !batch.path.points.empty())
        inputs_.emplace_back(PoseInput{.player = member.player_, .path = std::move(batch.path)});
    for (UsePhase& phase : batch.phases) {
        if (!member.receipts_.take_phase(phase, current)) continue;
        phase.user = member.player_;
        inputs_.emplace_back(PhaseInput{std::move(phase), round_trip_ms});
    }
    if (current) member.receipts_.ask_about_pose(batch.awaited_pose);
    if (batch.debug_aim && current)
        inputs_.emplace_back(DebugAim{member.player_, *batch.debug_aim, batch.found_nothing});
    if (batch.goodbye) dismiss(member, {Farewell::Kind::Left});
}

void RoomHost::take(Member& member, PoseUpdate update) {
    member.was_heard_ = true;
    member.receipts_.acknowledge(update.answered);
    if (member.player_ == EntityId::None) return;
    if (!is_current(member, update.world_generation)) update = {};
    if (!update.path.points.empty()) update.pose.reset();
    inputs_.emplace_back(
        PoseInput{member.player_, update.pose, std::move(update.path), std::move(update.bodies)});
}

}  // namespace ilk
