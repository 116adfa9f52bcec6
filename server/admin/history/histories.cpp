#include "server/admin/history/histories.hpp"

#include <algorithm>

namespace ilk {
namespace {

using Kind = ChainLink::Kind;

constexpr std::size_t most_links_of_entity = 16;
constexpr std::size_t most_gone = 256;

bool outdates(const ChainLink& newer, const ChainLink& older) {
    return newer.kind == older.kind && (newer.kind == Kind::State || same_name(newer.name, older.name));
}

}  // namespace

void Histories::keep(const Lineage& link) {
    std::vector<Lineage>& kept = by_entity_[link->entity];
    std::erase_if(kept, [&](const Lineage& older) { return outdates(*link, *older); });
    if (kept.size() == most_links_of_entity)
        kept.erase(kept.begin() + (kept.front()->kind == Kind::State ? 1 : 0));
    kept.push_back(link);
}

void Histories::note(const Scene& scene) {
    if (!scene.chain_log) return;
    for (const Lineage& link : scene.chain_log->links) {
        const Kind kind = link->kind;
        if (kind == Kind::Used || kind == Kind::Input || kind == Kind::State || kind == Kind::Entry)
            keep(link);
    }
    for (const auto& [id, before] : scene.entities.changes()) {
        const Entity& entity = *scene.entities.find(id);
        if (entity.removed && entity.spawned) gone_.push_back(id);
    }
    for (; gone_.size() > most_gone; gone_.pop_front()) {
        by_entity_.erase(gone_.front());
    }
}

std::span<const Lineage> Histories::of(EntityId entity) const {
    const auto found = by_entity_.find(entity);
    return found == by_entity_.end() ? std::span<const Lineage>{} : found->second;
}

Lineage Histories::latest_input(EntityId entity, std::string_view input) const {
    for (const Lineage& link : of(entity)) {
        if (link->kind == Kind::Input && same_name(link->name, input)) return link;
    }
    return nullptr;
}

}  // namespace ilk
