#pragma once

#include <array>
#include <string>

#include "shared/base/value.hpp"

// Writes maps as Hammer does.

namespace ilk::test {

inline std::string map_side(const std::array<Vec3, 3>& points, const std::string& material,
                            const std::string& more = {}) {
    return "side\n{\n\"plane\" \"(" + text_of(points[0]) + ") (" + text_of(points[1]) + ") (" +
           text_of(points[2]) + ")\"\n\"material\" \"" + material +
           "\"\n\"uaxis\" \"[1 0 0 0] 0.25\"\n\"vaxis\" \"[0 -1 0 0] 0.25\"\n" + more + "}\n";
}

/// `on_top` goes in the top side's block, and `more` in the brush's.
inline std::string map_brush(const Vec3& low, const Vec3& high, const std::string& material = "BRICK/WALL",
                             const std::string& on_top = {}, const std::string& more = {}) {
    std::string text = "solid\n{\n";
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 first{0};
        Vec3 second{0};
        first[(axis + 1) % 3] = 8;
        second[(axis + 2) % 3] = 8;
        text += map_side({high + first, high, high + second}, material, axis == 2 ? on_top : "");
        text += map_side({low + second, low, low + first}, material);
    }
    return text + more + "}\n";
}

/// `keys` may use ' for ".
inline std::string map_entity(const std::string& class_name, std::string keys,
                              const std::string& brushes = {}) {
    for (char& letter : keys) {
        if (letter == '\'') letter = '"';
    }
    return "entity\n{\n\"classname\" \"" + class_name + "\"\n" + keys + '\n' + brushes + "}\n";
}

inline std::string map_world(const std::string& brushes = {}) {
    return "world\n{\n\"classname\" \"worldspawn\"\n" + brushes + "}\n";
}

}  // namespace ilk::test
