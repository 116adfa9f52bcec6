#include "tools/navigation/atlas.hpp"
#include <algorithm>

namespace ilk {

namespace {

constexpr std::size_t most_pages = 16;

/// With a view range, what a bot does not see may still be there.
bool covers(const std::vector<Fixture>& surveyed, const std::vector<Fixture>& seen,
            const Settings& settings) {
    const auto is_surveyed = [&](const Fixture& fixture) {
        const auto found = std::ranges::lower_bound(surveyed, fixture.entity, {}, &Fixture::entity);
        return found != surveyed.end() && *found == fixture;
    };
    return settings.view_range > 0 ? std::ranges::all_of(seen, is_surveyed) : surveyed == seen;
}

}  // namespace

bool is_same_level(const Level& one, const Level& other) {
    return &one == &other || (one.settings() == other.settings() && one.solids() == other.solids() &&
                              one.shapes() == other.shapes());
}

NavMesh* Atlas::mesh_for(const Scene& scene, const Vec3& feet) {
    if (building_.valid() && !is_building()) pages_.push_front(building_.get());
    if (pages_.size() > most_pages) pages_.pop_back();

    std::vector<Fixture> fixtures = fixtures_of(scene);
    NavMesh* outdated = nullptr;
    for (auto page = pages_.begin(); page != pages_.end(); ++page) {
        if (!page->mesh->knows_gates_of(scene) || !is_same_level(*page->level, *scene.level)) continue;
        if (covers(page->fixtures, fixtures, scene.settings())) {
            pages_.splice(pages_.begin(), pages_, page);
            return page->mesh.get();
        }
        if (!outdated) outdated = page->mesh.get();
    }

    if (building_.valid()) return outdated;
    const auto build = [](Page page, Survey survey) {
        page.mesh = std::make_unique<NavMesh>(std::move(survey));
        return page;
    };
    building_ =
        std::async(std::launch::async, build, Page{scene.level, std::move(fixtures)}, survey_of(scene, feet));
    return outdated;
}

bool Atlas::is_building() const {
    return building_.valid() && building_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
}

}  // namespace ilk
