#include "tools/solve/shortening.hpp"

#include "tools/planning/state_graph.hpp"

namespace ilk {

std::vector<Deed> shortened(Planner& planner, const Playthrough& start, std::vector<Deed> deeds,
                            const StillServes& still_serves, const std::function<bool()>& may_go_on) {
    constexpr std::size_t longest_cut = 3;
    constexpr std::size_t longest_ending = 16;
    Playthrough whole = start;
    play_out(planner, whole, deeds);
    std::size_t logged = whole.log.deeds.size();

    const auto try_without = [&](const Playthrough& before, std::size_t kept, std::size_t cut) {
        Playthrough play = before;
        std::vector<Deed> trial{deeds.begin(), deeds.begin() + static_cast<std::ptrdiff_t>(kept)};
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
            if (!try_without(before, kept, cut)) play_out(planner, before, {&deeds[kept++], 1});
        }
        const bool may_do_better = deeds.size() < count_before && (cut > 1 || deeds.size() < longest_ending);
        cut = may_do_better ? 1 : cut + 1;
    }
    return deeds;
}

}  // namespace ilk
