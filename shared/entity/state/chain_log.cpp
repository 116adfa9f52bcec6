#include "shared/entity/state/chain_log.hpp"

namespace ilk {

Lineage ChainLog::add(ChainLink link) {
    const bool is_crowded = census.use_count() > max_joined_links;
    if (link.before && (is_crowded || link.before->depth >= max_chain_depth)) {
        for (; link.before->before; link.before = link.before->before) {
            link.skips = true;
        }
    }
    link.depth = link.before ? link.before->depth + 1 : 0;
    link.census = census;
    return links.emplace_back(std::make_shared<const ChainLink>(std::move(link)));
}

}  // namespace ilk
