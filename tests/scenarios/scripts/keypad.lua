function enter_code(self, call)
    if tostring(call.value) == tostring(self:data("code")) then
        self:set("misses", nil)
        self:fire("OnAccepted")
        return true
    end
    self:set("misses", (self:get("misses") or 0) + 1)
    self:set("missed_at", world.time())
    return false
end

function is_listening(self)
    local penalty = 2 * (self:get("misses") or 0)
    return world.time() >= (self:get("missed_at") or 0) + penalty, "locked_out"
end
