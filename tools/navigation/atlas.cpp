#include "tools/navigation/atlas.hpp"

namespace ilk {

NavMesh* Atlas::mesh_for(const Scene& scene, const Vec3& feet) {
    if (is_building()) return nullptr;
    if (building_.valid()) mesh_ = building_.get();
    const bool fits = mesh_ && level_->settings() == scene.settings() &&
                      level_->solids() == scene.level->solids() && mesh_->knows_gates_of(scene);
    if (fits) return mesh_.get();

    level_ = scene.level;
    building_ = std::async(std::launch::async, [survey = survey_of(scene, feet)]() mutable {
        return std::make_unique<NavMesh>(std::move(survey));
    });
    return nullptr;
}

bool Atlas::is_building() const {
    return building_.valid() && building_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
}

}  // namespace ilk
