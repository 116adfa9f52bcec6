#pragma once

#include <map>
#include <memory>
#include <string>

#include "shared/base/text.hpp"

namespace ilk {

/// A map by name that is one pointer until it has an entry. An entity has eight, most of which never get one.
template <class Item>
class SparseTable {
    using Map = std::map<std::string, Item, NameOrder>;

public:
    using value_type = typename Map::value_type;
    using iterator = typename Map::iterator;
    using const_iterator = typename Map::const_iterator;

    SparseTable() = default;
    SparseTable(std::initializer_list<value_type> entries) : map_(std::make_unique<Map>(entries)) {}
    SparseTable(const SparseTable& other)
        : map_(other.empty() ? nullptr : std::make_unique<Map>(*other.map_)) {}
    SparseTable(SparseTable&&) noexcept = default;
    SparseTable& operator=(const SparseTable& other) {
        if (this != &other && (map_ || !other.empty())) made() = other.or_none();
        return *this;
    }
    SparseTable& operator=(SparseTable&&) noexcept = default;
    ~SparseTable() = default;

    [[nodiscard]] bool empty() const { return !map_ || map_->empty(); }
    [[nodiscard]] std::size_t size() const { return map_ ? map_->size() : 0; }
    [[nodiscard]] bool contains(std::string_view name) const { return map_ && map_->contains(name); }
    [[nodiscard]] const Item& at(const std::string& name) const { return or_none().at(name); }

    [[nodiscard]] const_iterator begin() const { return or_none().begin(); }
    [[nodiscard]] const_iterator end() const { return or_none().end(); }
    [[nodiscard]] const_iterator find(std::string_view name) const { return or_none().find(name); }
    [[nodiscard]] iterator begin() { return or_none().begin(); }
    [[nodiscard]] iterator end() { return or_none().end(); }

    Item& operator[](std::string name) { return made()[std::move(name)]; }
    std::pair<iterator, bool> emplace(std::string name, Item item) {
        return made().insert({std::move(name), std::move(item)});
    }
    std::size_t erase(const std::string& name) { return map_ ? map_->erase(name) : 0; }
    void clear() { map_.reset(); }

    template <class Test>
    friend std::size_t erase_if(SparseTable& table, Test test) {
        return table.map_ ? std::erase_if(*table.map_, test) : 0;
    }

    bool operator==(const SparseTable& other) const {
        return empty() || other.empty() ? empty() == other.empty() : *map_ == *other.map_;
    }

private:
    /// What stands for no map is never written to.
    [[nodiscard]] Map& or_none() const {
        static Map none;
        return map_ ? *map_ : none;
    }

    Map& made() {
        if (!map_) map_ = std::make_unique<Map>();
        return *map_;
    }

    std::unique_ptr<Map> map_;
};

}  // namespace ilk
