function pay_out(self, call)
    world.give{ player = call.activator, item = "gold", amount = 5 }
    world.send(self, "SetUse", "jam")
    return self:use()
end

function jam(self, call)
    world.give{ player = call.activator, item = "gold", amount = 100 }
    self:use()
    while true do end
end
