#pragma once

#include "server/world/hammer/blocks.hpp"
#include "server/world/hammer/polygon.hpp"
#include "server/world/world.hpp"

namespace ilk::hammer {

/// What a brush's materials make it.
enum class Substance : std::uint8_t {
    Opaque,
    Clear,   ///< Stops bodies but not sight, as a clip brush does.
    Air,     ///< Stops nothing: a trigger, a hint, water.
    Origin,  ///< Only marks its entity's origin.
};

struct Brush {
    Polyhedron shape;
    Substance substance = Substance::Opaque;
    int line = 0;
};

/// The brushes of the world's block or of an entity's, less the hidden ones.
/// One that encloses nothing is left out with a warning.
[[nodiscard]] std::vector<Brush> read_brushes(const Block& owner, const std::string& file,
                                              std::vector<Warning>& warnings);

}  // namespace ilk::hammer
