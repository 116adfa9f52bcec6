#include "tools/solve/shortening.hpp"

#include <algorithm>

#include "tools/planning/state_graph.hpp"

namespace ilk {
namespace {

bool begins_with_repeats(std::span<const Deed> deeds) {
    constexpr std::size_t repeats = 4;
    return deeds.size() >= repeats && std::ranges::all_of(deeds.first(repeats), [&](const Deed& deed) {
               return deed.kind == Deed::Kind::Use && deed.target == deeds[0].target;
           });
}

}  // namespace

std::vector<Deed> shortened(Planner& planner, const Playthrough& start, std::vector<Deed> deeds,
                            const StillServes& still_serves, const std::function<bool()>& may_go_on) {
    constexpr std::size_t longest_cut = 3;
    constexpr std::size_t longest_ending = 16;
    Playthrough whole = start;
    play_out(planner, whole, deeds);
    std::size_t logged = whole.log.deeds.size();

    const auto try_without = [&](const Playthrough& before, std::size_t kept, std::size_t cut,
                                 std::span<const Deed> instead = {}) {
        Playthrough play = before;
        std::vector<Deed> trial{deeds.begin(), deeds.begin() + static_cast<std::ptrdiff_t>(kept)};
        play_what_can_be(planner, play, instead, trial);
        if (trial.size() < kept + instead.size()) return false;
        play_what_can_be(planner, play, std::span{deeds}.subspan(kept + cut), trial);
        if (play.log.deeds.size() > logged || !still_serves(play, trial)) return false;
        logged = play.log.deeds.size();
        deeds = std::move(trial);
        return true;
    };

    // Often only the last few matter.
    for (std::size_t last = 1; last < std::min(deeds.size(), longest_ending); ++last) {
        if (!may_go_on() || try_without(start, 0, deeds.size() - last)) break;
    }
    for (std::size_t cut = 1; cut <= longest_cut;) {
        const std::size_t count_before = deeds.size();
        Playthrough before = start;
        for (std::size_t kept = 0; kept + cut <= deeds.size() && may_go_on();) {
            if (try_without(before, kept, cut)) continue;
            // Doing one thing again and again may only have passed the time.
            const Deed rest{.kind = Deed::Kind::Rest};
            if (cut == 1 && begins_with_repeats(std::span{deeds}.subspan(kept)))
                std::ignore = try_without(before, kept, cut, {&rest, 1});
            // A script may read an argument, so the search gives one to many a use that needs none.
            if (cut == 1 && type_of(deeds[kept].argument) != ValueType::None) {
                Deed plain = deeds[kept];
                plain.argument = {};
                std::ignore = try_without(before, kept, cut, {&plain, 1});
            }
            play_out(planner, before, {&deeds[kept++], 1});
        }
        const bool may_do_better = deeds.size() < count_before && (cut > 1 || deeds.size() < longest_ending);
        cut = may_do_better ? 1 : cut + 1;
    }
    return deeds;
}

}  // namespace ilk
