#pragma once

#include <future>

#include <list>
#include "tools/navigation/nav_mesh.hpp"

namespace ilk {

/// Each client has a copy of its own.
[[nodiscard]] bool is_same_level(const Level& one, const Level& other);

/// Keeps the meshes of the rooms that are being played, which share one unless they have spawned different
/// things. It builds on another thread, so that connections stay alive meanwhile.
class Atlas {
public:
    /// Null until a mesh for this world is ready, and one that is out of date until the next is. It lasts
    /// until the next call. `feet` are a player's.
    [[nodiscard]] NavMesh* mesh_for(const Scene& scene, const Vec3& feet);
    [[nodiscard]] bool is_building() const;

private:
    struct Page {
        std::shared_ptr<const Level> level;
        std::vector<Fixture> fixtures;
        std::unique_ptr<NavMesh> mesh;
    };

    std::future<Page> building_;
    std::list<Page> pages_;  ///< The last used first.
};

}  // namespace ilk
