#pragma once

#include "shared/entity/query/use_plan.hpp"

namespace ilk {

/// One thing that one player sets out to do, with the walk to where it is done.
struct Deed {
    enum class Kind : std::uint8_t {
        Use,      ///< `target`, to the end.
        Begin,    ///< To use `target`, and go on with that while others act.
        LetGo,    ///< Of the use that she has begun.
        Touch,    ///< `target`.
        Go,       ///< To `point`.
        Wait,     ///< Until `target` has changed; or with none for `number` ticks.
        Rest,     ///< Until all that players have set off is over.
        Take,     ///< `thing` out of the container `target`; if `number` is not 0, so many of a stack.
        Put,      ///< `thing` into it, likewise.
        Select,   ///< The place `number`.
        PutDown,  ///< `thing`.
        Throw,    ///< `thing` at `target`.
        Dismount,
        /// She fetches for herself each item that the player `number` has fetched. It stands for those deeds.
        CatchUp,
        Leave,  ///< The game, which a new player then joins.
    };

    enum class Manner : std::uint8_t {
        Plain,
        /// She deals with the shut doors on her way.
        OpeningDoors,
        /// She has set out before the others did what is under way, and has waited as near as she could get.
        Prepared,
        /// She only gets as near as she can.
        Approaching,
        /// She waits there until just before the next timer runs out.
        Late,
    };

    Kind kind = Kind::Use;
    Manner manner = Manner::Plain;
    std::uint8_t player = 0;  ///< Her place in the crew.
    SideChoice choice;
    EntityId target = EntityId::None;
    EntityId pattern = EntityId::None;  ///< If the target is gone, another copy of this will do.
    EntityId thing = EntityId::None;
    std::int32_t number = 0;
    Vec3 point{0};
    Value argument;
};

}  // namespace ilk
