#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/base/ids.hpp"

namespace ilk {

struct ChainLink;
/// A link, and through it all that led to it. Null if nothing is known.
using Lineage = std::shared_ptr<const ChainLink>;

/// One link of a chain, with the link that led to it. It is for whoever asks why: no rule reads one, and none
/// is sent, saved or hashed.
struct ChainLink {
    enum class Kind : std::uint8_t {
        // These begin a chain.
        Use,      ///< `entity` is the player, and `request` says which of her uses.
        Touch,    ///< The player `entity` began or ceased to touch what `name` says.
        Command,  ///< `name` is its verb.

        Used,    ///< The entity's use handling ran.
        Output,  ///< It fired `name`.
        Input,   ///< It was sent `name`.
        Timer,   ///< Its timer ran out.
        State,   ///< It entered the state `name`.
        Entry,   ///< Its variable, tag or item `name` changed.
    };

    Kind kind = Kind::Use;
    Tick tick = 0;
    EntityId entity = EntityId::None;
    std::string label;  ///< What the entity was called. It may be gone by the time anybody asks.
    std::string name;
    RequestNumber request = 0;

    Lineage before;
    bool skips = false;  ///< The links between `before` and this are forgotten.
    int depth = 0;
    std::shared_ptr<const void> census;
};

/// A chain is followed no further back than this, but for its first link.
inline constexpr int max_chain_depth = 256;
/// While a room holds more links, new ones keep nothing but the first link of their chain.
inline constexpr long max_joined_links = 100'000;

/// The links of a room's latest step.
struct ChainLog {
    std::vector<Lineage> links;
    /// Each link has a share of it, so its use count says how many are left.
    std::shared_ptr<const void> census = std::make_shared<char>();

    Lineage add(ChainLink link);
};

}  // namespace ilk
