#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>
#include <vector>

namespace ilk {

/// A list that allocates nothing while it has at most `Usual` items. It is for what every tick makes.
template <class Item, std::size_t Usual>
class ShortList {
public:
    using value_type = Item;

    ShortList() = default;
    ShortList(std::initializer_list<Item> items) {
        for (const Item& item : items) {
            push_back(item);
        }
    }

    void push_back(Item item) {
        if (spilled_.empty() && size_ < Usual) {
            near_[size_++] = std::move(item);
            return;
        }
        if (spilled_.empty()) {
            spilled_.reserve(2 * Usual);
            std::ranges::move(near_, std::back_inserter(spilled_));
            size_ = 0;
        }
        spilled_.push_back(std::move(item));
    }

    /// Drops the items from `first` on.
    void cut_at(Item* first) {
        if (spilled_.empty()) {
            size_ = static_cast<std::size_t>(first - begin());
        } else {
            spilled_.erase(spilled_.begin() + (first - begin()), spilled_.end());
        }
    }

    [[nodiscard]] std::size_t size() const { return size_ + spilled_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Item* begin() { return spilled_.empty() ? near_.data() : spilled_.data(); }
    [[nodiscard]] const Item* begin() const { return spilled_.empty() ? near_.data() : spilled_.data(); }
    [[nodiscard]] Item* end() { return begin() + size(); }
    [[nodiscard]] const Item* end() const { return begin() + size(); }
    [[nodiscard]] Item& operator[](std::size_t index) { return begin()[index]; }
    [[nodiscard]] const Item& operator[](std::size_t index) const { return begin()[index]; }

    bool operator==(const ShortList& other) const { return std::ranges::equal(*this, other); }

private:
    std::array<Item, Usual> near_{};
    std::size_t size_ = 0;  ///< Of `near_`, and so 0 while the items are in `spilled_`.
    std::vector<Item> spilled_;
};

}  // namespace ilk
