#pragma once

#include <cmath>
#include <initializer_list>

#include "shared/base/random.hpp"

namespace ilk {

/// Draws for making up a session. C++ leaves the order of most operands open, so no expression may draw twice
/// outside a braced list: a seed must mean the same session with every compiler.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_{Random{seed}.next()} {}

    bool chance(double probability) { return random_.chance(static_cast<float>(probability)); }
    /// Both ends included.
    int whole(int least, int most) {
        return least + static_cast<int>(random_.below(static_cast<std::size_t>(most - least) + 1));
    }
    /// In hundredths, which read well in a file.
    float number(double least, double most) {
        return std::round(random_.between(static_cast<float>(least), static_cast<float>(most)) * 100) / 100;
    }

    template <class Item>
    Item one_of(std::initializer_list<Item> items) {
        return items.begin()[random_.below(items.size())];
    }
    template <class Items>
    const auto& among(const Items& items) {
        return items[random_.below(items.size())];
    }

private:
    Random random_;
};

}  // namespace ilk
