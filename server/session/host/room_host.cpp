#include "server/session/host/room_host.hpp"

#include <algorithm>

#include <cmath>
#include "protocol/revisions.hpp"
#include "shared/base/overloaded.hpp"

namespace ilk {

/// A room does not know what worlds there are.
std::string RoomHost::fault_in(const Command& command) const {
    return command.verb == Verb::ChangeLevel ? worlds_.choose(command.name).error : "";
}

void RoomHost::command(Command command, OnResult on_result) {
    if (const std::string error = fault_in(command); !error.empty()) {
        results_.push_back({std::move(on_result), {.ticket = command.ticket, .error = error}});
        return;
    }
    inputs_.emplace_back(CommandInput{.command = std::move(command)});
    awaiting_.push_back(std::move(on_result));
}

void RoomHost::note_stall(double seconds) {
    constexpr double long_stall_seconds = 1;
    if (!open_ || members_.empty()) return;
    for (Member& member : members_) {
        if (seconds >= long_stall_seconds) excuse(member);
    }
    stalled_ticks_ += seconds * open_->room.scene().settings().tick_rate;
    const double whole = std::floor(stalled_ticks_);
    stalled_ticks_ -= whole;
    if (whole > 0) inputs_.emplace_back(Stall{static_cast<Tick>(std::min<double>(whole, longest_stall))});
}

void RoomHost::give_up(const std::string& error) {
    dismiss_all({Farewell::Kind::Refused, error});
    for (OnResult& deliver : std::exchange(awaiting_, {})) {
        results_.push_back({std::move(deliver), {.error = error}});
    }
    inputs_.clear();
    kept_ = false;
    reserved_seconds_ = 0;
}

void RoomHost::try_to_open() {
    if (open_) return;
    const std::optional<Recalled> recalled =
        options_.storage ? options_.storage->recall(name_, choice_) : Recalled{};
    is_being_read_ = !recalled;
    if (!recalled) return;
    if (!recalled->error.empty()) {
        give_up(recalled->error);
    } else if (!recalled->other_world) {
        open_from(recalled->save);
    } else if (WorldChoice saved_on = worlds_.choose(*recalled->other_world); saved_on.world) {
        choice_ = std::move(saved_on);
        is_being_read_ = true;
    } else {
        give_up("the room's save needs its world: " + saved_on.error);
    }
}

void RoomHost::open_from(std::shared_ptr<const Save> save) {
    const std::uint64_t seed = options_.seed ? *options_.seed : options_.random();
    const Save* start = save.get();
    open_.emplace(OpenRoom{name_, choice_.world, seed, std::move(save), {choice_.world->scene, seed, start}});
    if (options_.keeps_chains) open_->room.keep_chains();
    steps_ = 0;
    for (HubListener* listener : listeners_) {
        listener->room_opened(*open_);
    }
    seat_members();
}

void RoomHost::close() {
    if (options_.storage) options_.storage->close(*open_);
    forget_room();
}

void RoomHost::forget_room() {
    for (HubListener* listener : listeners_) {
        listener->room_closed(*open_);
    }
    open_.reset();
    ++generation_;
    inputs_.clear();
    by_player_.clear();
    interest_ = {};
    for (Member& member : members_) {
        member.player_ = EntityId::None;
        member.is_entering_ = false;
        member.receipts_.forget_entities();
        if (member.stage_ == Member::Stage::Playing) await_welcome(member);
    }
}

bool RoomHost::take_turn(std::int32_t hub_rate) {
    turn_credit_ += open_->room.scene().settings().tick_rate;
    if (turn_credit_ < hub_rate) return false;
    turn_credit_ %= hub_rate;
    return true;
}

void RoomHost::step(std::string_view suspension, Sender& sender, const SaveProgress& progress) {
    Room& room = open_->room;
    if (suspension != room.state().suspension) inputs_.emplace_back(Suspend{std::string{suspension}});

    vouch_for_excused();
    ++steps_;
    reserved_seconds_ =
        members_.empty() ? std::max(reserved_seconds_ - room.scene().settings().seconds_in(1), 0.0F) : 0;
    const Switches switches_before = room.scene().switches;
    const std::vector<RoomEvent>& events = room.step(inputs_);
    if (options_.storage) mark_ = options_.storage->keep(*open_, events);
    for (HubListener* listener : listeners_) {
        listener->room_stepped(*open_, inputs_, events);
    }
    inputs_.clear();

    file_events();
    if (room.scene().settings().view_range > 0) interest_.follow(room, events);
    if (members_.empty()) return;
    sender.gather({&*open_, generation_, switches_before, mark_, &progress});
    for (Member& member : members_) {
        if (member.outbox_) tell(member, sender);
    }
}

/// Notes in each member what it must keep of the events, whether or not it has a link.
void RoomHost::file_events() {
    const Overloaded file{
        [&](const Joined& joined) {
            const auto member = std::ranges::find_if(members_, [&](const Member& candidate) {
                return joined.ticket != 0 && candidate.join_.ticket == joined.ticket;
            });
            if (member == members_.end()) return;
            member->player_ = joined.player;
            member->is_entering_ = false;
            by_player_[joined.player] = &*member;
            const bool is_missed = !member->outbox_ && member->excused_for_ == 0 && !member->is_unclaimed_;
            if (member->ending_ || is_missed) inputs_.emplace_back(Leave{joined.player, !member->ending_});
        },
        [&](const Left& left) {
            Member* member = member_of(left.player);
            if (member && !member->ending_) member->ending_ = {Farewell::Kind::Kicked, left.reason};
            // The room may step again, and forget the body, before its heir is seen to.
            if (member && member->heir_ && member->ending_->kind == Farewell::Kind::Kicked)
                member->join_.belongings = Belongings::of(*open_->room.scene().entities.find(left.player));
            by_player_.erase(left.player);
        },
        [&](const Verdict& verdict) {
            if (Member* member = member_of(verdict.user)) member->receipts_.add(verdict);
        },
        [&](const CommandResult& result) {
            if (result.sender == EntityId::None) {
                results_.push_back({std::move(awaiting_.front()), result, mark_});
                awaiting_.pop_front();
            } else if (Member* member = member_of(result.sender)) {
                member->receipts_.add(result);
            }
        },
        [](const auto&) {},
    };
    for (const RoomEvent& event : open_->room.events()) {
        std::visit(file, event);
    }
}

/// A game's own server code is told of the whole room, and so is a spectator, who stands nowhere.
const InterestSet* RoomHost::open_interest_set(const Member& member) {
    if (open_->room.scene().settings().view_range > 0 && !member.trusted_ && !member.join_.spectator) {
        return &interest_.open(open_->room, member.player_);
    }
    interest_.close(member.player_);
    return nullptr;
}

void RoomHost::tell(Member& member, Sender& sender) {
    const Scene& scene = open_->room.scene();
    if (const std::string_view unknown = beyond_revision(scene, member.outbox_->revision());
        !unknown.empty()) {
        const std::string text = "update the game: this world has " + std::string{unknown};
        dismiss(member, {Farewell::Kind::Version, text + ", which its Interlock SDK is too old for"});
        return;
    }

    // Release 1 would tell its game of others' items as if they were its own.
    const bool reads_all_items = member.trusted_ && member.outbox_->revision() >= 2;
    Recipient client{
        {.player = member.player_, .trusted = member.trusted_, .reads_all_items = reads_all_items},
        member.receipts_,
        *member.outbox_};
    if (member.stage_ == Member::Stage::Called && !member.ending_) {
        client.viewer.interest_set = open_interest_set(member);
        sender.send_welcome(client, member.key_);
        member.stage_ = Member::Stage::Playing;
        member.welcomed_ = scene.now;
    } else if (member.stage_ == Member::Stage::Playing) {
        client.viewer.interest_set = interest_.set_of(member.player_);
        const auto& players = open_->room.state().players;
        if (member.receipts_.awaits_pose() && players.contains(member.player_))
            member.receipts_.note_checked_pose(players.at(member.player_).track.sequence);
        sender.send_batch(client);
        sender.send_snapshot(client, scene.now - member.welcomed_);
    }
}

}  // namespace ilk
