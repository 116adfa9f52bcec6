#pragma once

#include <memory>
#include <utility>

namespace ilk {

/// A value that keeps its address when its holder moves. A copy has a value of its own.
template <class Item>
class Boxed {
public:
    explicit Boxed(Item item) : item_(std::make_unique<Item>(std::move(item))) {}
    Boxed(const Boxed& other) : Boxed(*other) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other) { return *this = Boxed{other}; }
    Boxed& operator=(Boxed&&) noexcept = default;
    ~Boxed() = default;

    Item& operator*() { return *item_; }
    const Item& operator*() const { return *item_; }

private:
    std::unique_ptr<Item> item_;
};

}  // namespace ilk
