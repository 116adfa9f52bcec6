#include "tools/bench/workload.hpp"

#include <cmath>
#include <sstream>

namespace ilk {
namespace {

constexpr float spacing = 3;
constexpr int frames_per_step = load_frame_rate / 3;
constexpr int first_frame_of_use = load_frame_rate / 6;

struct Layout {
    int stretch = 0;  ///< Switches for each player.
    int columns = 0;
};

Layout layout_of(const Workload& workload) {
    const int stretch = workload.entities / workload.room_size;
    const auto stretches_per_row = static_cast<int>(std::ceil(std::sqrt(workload.entities) / stretch));
    return {stretch, stretch * stretches_per_row};
}

Vec3 place_of(const Layout& layout, int index) {
    const int row = index / layout.columns;
    return {static_cast<float>(index % layout.columns) * spacing, static_cast<float>(row) * spacing, 0};
}

void write_switch(std::ostream& text, const Vec3& at) {
    text << "[[entity]]\nclass = \"switch\"\nat = [" << at.x << ", " << at.y << ", 1.2]\n"
         << "[[entity.side]]\nmove = { kind = \"timed\", seconds = 0.33 }\n"
         << "actions = [{ kind = \"timed\", seconds = 0.33 }]\n";
}

}  // namespace

std::string world_text(const Workload& workload) {
    const Layout layout = layout_of(workload);
    std::ostringstream text;
    text << "relay_poses = " << std::boolalpha << workload.relay_poses << '\n';
    if (workload.view_range > 0) text << "view_range = " << workload.view_range << '\n';

    const int rows = workload.entities / layout.columns + 1;
    const float far_side = static_cast<float>(layout.columns + rows) * spacing;
    text << "[[solid]]\nmin = [-3, -3, -1]\nmax = [" << far_side << ", " << far_side << ", 0]\n";
    for (int index = 0; index < workload.entities; ++index) {
        write_switch(text, place_of(layout, index));
    }
    return text.str();
}

Stride stride_of(const Workload& workload, int seat, std::int64_t frame) {
    const Layout layout = layout_of(workload);
    // Seats start at different switches, and at different moments of the second.
    frame += std::int64_t{seat} * (37 * load_frame_rate + 19);
    const auto lap = static_cast<int>(frame / load_frame_rate % (2 * std::int64_t{layout.stretch}));
    const bool returns = lap >= layout.stretch;
    const int index = seat * layout.stretch + (returns ? 2 * layout.stretch - 1 - lap : lap);

    const auto within_second = static_cast<int>(frame % load_frame_rate);
    const Vec3 heading{returns ? -1 : 1, 0, 0};
    const float along = (static_cast<float>(within_second) / load_frame_rate - 0.5F) * spacing;
    Stride stride{
        .pose = {.feet = place_of(layout, index) + heading * along + Vec3{0, 0.5F, 0}, .view = heading},
        .passing = EntityId{static_cast<std::uint32_t>(index + 1)}};
    if (within_second == first_frame_of_use) stride.reaches = Phase::Moving;
    if (within_second == first_frame_of_use + frames_per_step) stride.reaches = Phase::Acting;
    if (within_second == first_frame_of_use + 2 * frames_per_step) stride.reaches = Phase::Ending;
    return stride;
}

}  // namespace ilk
