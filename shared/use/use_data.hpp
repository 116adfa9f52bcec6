#pragma once

#include "shared/base/ids.hpp"

namespace ilk {

class Execution;
class UseHost;

/// What a user's machine keeps about one entity that the user uses. Subclass it to follow the use.
class UseData {
public:
    UseData() = default;
    UseData(const UseData&) = default;
    UseData& operator=(const UseData&) = default;
    virtual ~UseData() = default;

    /// These start and stop an execution, which never calls them back.
    static void use(Execution& execution, UseHost& host, double now);
    void interrupt(Execution& execution, UseHost& host, bool rejected = false) const;

    /// The request that it is executing, or 0. While there is one, the user owns the entity on this machine.
    [[nodiscard]] RequestNumber executed() const { return executed_; }
    [[nodiscard]] bool entity_in_use() const { return executed_ != 0; }

protected:
    // The use, in the order in which it happens.
    virtual void use_started(Execution& /*execution*/) {}
    virtual void movement_started(Execution& /*execution*/) {}
    virtual void movement_ended(Execution& /*execution*/) {}
    virtual void action_started(Execution& /*execution*/) {}
    virtual void use_finished(Execution& /*execution*/) {}
    virtual void end_broadcast(Execution& /*execution*/) {}

    // Hooks: this machine's copy of a step has finished, and the use is about to finish uninterrupted.
    virtual void on_movement_finished(Execution& /*execution*/) {}
    virtual void on_action_finished(Execution& /*execution*/) {}
    virtual void on_finishing_use(Execution& /*execution*/) {}

private:
    friend class Execution;
    RequestNumber executed_ = 0;
};

}  // namespace ilk
