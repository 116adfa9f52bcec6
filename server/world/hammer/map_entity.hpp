#pragma once

#include "server/world/draft.hpp"
#include "server/world/hammer/brush.hpp"

namespace ilk::hammer {

struct MapConnection {
    Connection connection;
    FilePlace place;
};

/// An entity in Hammer's terms.
struct MapEntity {
    FilePlace place;
    std::map<std::string, std::string, NameOrder> keys;
    std::vector<MapConnection> connections;  ///< Those with both a name and a target, in the file's order.
    std::vector<Brush> brushes;

    // As Source reads a key: one that is absent, or is not a number, is empty or 0.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] float number(std::string_view key) const;
    [[nodiscard]] float number_or(std::string_view key, float if_zero) const;
    [[nodiscard]] bool is_set(std::string_view key) const;
    [[nodiscard]] Vec3 vector(std::string_view key) const;
    [[nodiscard]] bool flag(std::uint32_t bit) const;

    [[nodiscard]] bool is(std::string_view class_pattern) const;
    /// Its `origin` and `angles`.
    [[nodiscard]] Transform pose() const;
};

/// An instance's `$name` and what stands for it.
using Replacements = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] MapEntity read_map_entity(const Block& block, const std::string& file,
                                        const Replacements& replacements, std::vector<Warning>& warnings);

/// From Source's pitch, yaw and roll.
[[nodiscard]] Quat rotation_of(const Vec3& angles);

}  // namespace ilk::hammer
