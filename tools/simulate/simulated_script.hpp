#pragma once

#include <string_view>

namespace ilk {

inline constexpr std::string_view simulated_script_name = "simulated.lua";

/// What random worlds may call. It keeps state, draws lots, gives commands, refuses, and now and then fails.
inline constexpr std::string_view simulated_script = R"(function gamble(self, call)
    self:set("tries", (self:get("tries") or 0) + 1)
    local lot = math.random(6)
    if lot == 1 then return false end
    if call.activator and call.activator:has_tag("crew") then
        world.give{ player = call.activator, item = "chip" }
    end
    self:fire("OnUser1", lot)
    if lot == 2 then error("bad luck") end
    if lot == 3 then world.send(self, "FireUser2", nil, 0.3) end
end

function every_other(self)
    self:set("odd", not self:get("odd"))
    return self:get("odd") and self:use()
end

function is_fresh(self, call)
    return call.activator:count("chip") < 2 and (self:get("tries") or 0) < 3
end
)";

}  // namespace ilk
