#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

namespace ilk {

/// A hash table for ids, in one block of memory. A tick finds the caches cold, and std::unordered_map reads
/// three places for each lookup. Adding or erasing moves the items, and their order means nothing.
template <class Id, class Item>
class FlatMap {
public:
    using Entry = std::pair<Id, Item>;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    [[nodiscard]] auto entries() const {
        return slots_ | std::views::filter([](const Slot& slot) { return slot.has_value(); }) |
               std::views::transform([](const Slot& slot) -> const Entry& { return *slot; });
    }

    [[nodiscard]] const Item* find(Id id) const {
        if (slots_.empty()) return nullptr;
        const Slot& slot = slots_[place_of(id)];
        return slot ? &slot->second : nullptr;
    }
    [[nodiscard]] Item* find(Id id) { return const_cast<Item*>(std::as_const(*this).find(id)); }

    /// Adds or replaces.
    Item& put(Id id, Item item) {
        if (2 * size_ >= slots_.size()) grow();
        Slot& slot = slots_[place_of(id)];
        if (!slot) ++size_;
        return slot.emplace(id, std::move(item)).second;
    }

    Item& operator[](Id id) {
        Item* found = find(id);
        return found ? *found : put(id, {});
    }

    /// False if it was not there.
    bool erase(Id id) {
        if (!find(id)) return false;
        std::size_t gap = place_of(id);
        // A search stops at a gap, so whatever was pushed past this place moves back.
        for (std::size_t next = wrapped(gap + 1); slots_[next]; next = wrapped(next + 1)) {
            if (wrapped(next - home_of(slots_[next]->first)) < wrapped(next - gap)) continue;
            slots_[gap] = std::move(slots_[next]);
            gap = next;
        }
        slots_[gap].reset();
        --size_;
        return true;
    }

private:
    using Slot = std::optional<Entry>;

    [[nodiscard]] std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }

    /// Multiplying by the golden ratio scatters ids that count up.
    [[nodiscard]] std::size_t home_of(Id id) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>((static_cast<std::uint64_t>(id) * golden_ratio) >> unused_bits_);
    }

    /// Where the id is, or would go.
    [[nodiscard]] std::size_t place_of(Id id) const {
        std::size_t place = home_of(id);
        while (slots_[place] && slots_[place]->first != id) {
            place = wrapped(place + 1);
        }
        return place;
    }

    void grow() {
        const std::size_t count = slots_.empty() ? 4 : 2 * slots_.size();
        unused_bits_ = static_cast<unsigned>(64 - std::countr_zero(count));
        for (Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
            if (slot) slots_[place_of(slot->first)] = std::move(slot);
        }
    }

    std::vector<Slot> slots_;  ///< A power of two of them, at most half full.
    std::size_t size_ = 0;
    unsigned unused_bits_ = 0;
};

}  // namespace ilk
