#pragma once

#include <future>

#include "tools/navigation/nav_mesh.hpp"

namespace ilk {

/// Keeps the mesh of the world that is being played. It builds one on another thread, so that connections
/// stay alive meanwhile, and builds it again after a reload.
class Atlas {
public:
    /// Null until the mesh for this world is ready. `feet` are a player's.
    [[nodiscard]] NavMesh* mesh_for(const Scene& scene, const Vec3& feet);
    [[nodiscard]] bool is_building() const;

private:
    std::shared_ptr<const Level> level_;
    std::future<std::unique_ptr<NavMesh>> building_;
    std::unique_ptr<NavMesh> mesh_;
};

}  // namespace ilk
