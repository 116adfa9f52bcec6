#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace ilk {

/// SplitMix64. The standard library leaves its distributions unspecified, and a recording must give the same
/// draws with every compiler.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() {
        state += 0x9e3779b97f4a7c15U;
        std::uint64_t mixed = state;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

    /// From 0 up to, and not including, `bound`.
    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }

    /// From 0 up to, and not including, 1.
    float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }

    float between(float low, float high) { return low + (high - low) * unit(); }
    bool chance(float probability) { return unit() < probability; }

    template <class Item>
    void shuffle(std::span<Item> items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }
};

}  // namespace ilk
