#pragma once

#include "shared/entity/scene.hpp"

namespace ilk {

/// Readies a scene that has just been filled with a world's entities: keeps connections that could tell of a
/// secret from clients, and runs every class's spawn code. Rooms then start from it.
void finish_world(Scene& scene);

}  // namespace ilk
