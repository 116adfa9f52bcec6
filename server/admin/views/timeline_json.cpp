#include "server/admin/views/timeline_json.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "server/admin/views/room_json.hpp"
#include "server/admin/views/selection_json.hpp"
#include "server/store/timeline.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_rows = 200;

std::string key_of(const UseCourse& course) {
    return text_of(course.user) + '.' + std::to_string(course.request);
}

/// Newest first.
std::vector<const EndedUse*> ended_uses(const RoomView& room) {
    std::vector<const EndedUse*> uses;
    std::set<std::string> keys;
    const auto add = [&](const EndedUse& use) {
        if (keys.insert(key_of(use)).second) uses.push_back(&use);
    };
    for (std::size_t age = 0; age < room.journal.ended().size(); ++age) {
        add(room.journal.ended().latest(age));
    }
    for (std::size_t age = 0; age < room.journal.refusals().size(); ++age) {
        add(*room.journal.refusals().latest(age));
    }

    const auto& recent = room.journal.refusals();
    const Tick overlap_from = recent.size() == 0 ? never : recent.latest(recent.size() - 1)->ended;
    for (const SharedUse& use : std::views::reverse(room.earlier_refusals)) {
        if (use->ended < overlap_from || !keys.contains(key_of(*use))) uses.push_back(use.get());
    }
    std::ranges::stable_sort(uses, std::greater{}, &EndedUse::ended);
    return uses;
}

Json row_json(const RoomView& room, const EndedUse& use) {
    Json json = verdict_json(room, use);
    json["key"] = key_of(use);
    if (use.is_missed_press) json["outcome"] = "missed";
    return json;
}

Json row_json(const RoomView& room, const UseCourse& course) {
    Json json = running_use_json(room, course);
    json["key"] = key_of(course);
    return json;
}

}  // namespace

std::string key_of(const EndedUse& use) {
    return use.is_missed_press ? text_of(use.course.user) + ".at" + std::to_string(use.ended)
                               : key_of(use.course);
}

Json timeline_json(const RoomView& room, const TimelineFilter& filter) {
    const auto is_wanted = [&](const std::string& player) {
        return filter.player.empty() || player == filter.player;
    };
    Json rows = Json::array();
    Json selected;
    std::size_t more = 0;
    std::set<std::string> players;
    const auto list = [&](const auto& use) {
        if (rows.size() < most_rows) return rows.push_back(row_json(room, use));
        ++more;
    };

    for (const UseCourse& course : room.journal.running()) {
        if (key_of(course) == filter.selected) selected = row_json(room, course);
        if (!filter.refusals_only && is_wanted(entity_label(room.scene, course.user))) list(course);
    }
    for (const EndedUse* use : ended_uses(room)) {
        players.insert(use->user_name);
        if (is_wanted(use->user_name) && (!filter.refusals_only || use->is_refusal())) list(*use);
        if (filter.selected.empty() || key_of(*use) != filter.selected) continue;
        selected = row_json(room, *use);
        selected["lineage"] = lineage_json(use->lineage);
    }
    return {
        {"rows", std::move(rows)}, {"more", more}, {"players", players}, {"selected", std::move(selected)}};
}

}  // namespace ilk
