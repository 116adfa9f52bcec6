using Interlock.Native;
using static Interlock.Native.Functions;

namespace Interlock
{
    /// <summary>Something that has happened. client.h lists the members that each kind sets.</summary>
    public sealed class Event
    {
        readonly int detail;
        readonly EventFlags flags;

        internal Event(ilk_event from)
        {
            detail = from.detail;
            flags = (EventFlags)from.flags;
            Kind = (EventKind)from.kind;
            Id = from.id;
            About = from.about;
            User = from.user;
            Entity = from.entity;
            Request = from.request;
            Side = from.side;
            Action = from.action;
            Name = Text(from.name);
            Value = new Value(from.value);
            Why = new Refusal(from.why);
            StepKind = (StepKind)from.step_kind;
        }

        public EventKind Kind { get; }
        public ulong Id { get; }
        /// <summary>For Confirmed and Retracted, the predicted event's Id.</summary>
        public ulong About { get; }
        public Entity User { get; }
        public Entity Entity { get; }
        public uint Request { get; }
        public int Side { get; }
        /// <summary>-1 on a side with none.</summary>
        public int Action { get; }
        public string Name { get; }
        public Value Value { get; }
        public Refusal Why { get; }
        public StepKind StepKind { get; }

        public Outcome Outcome => (Outcome)detail;
        public Farewell Farewell => (Farewell)detail;
        public StepChange Change => (StepChange)detail;
        public Hook Hook => (Hook)detail;

        /// <summary>Exactly one Confirmed or Retracted follows, and the event itself never again.</summary>
        public bool Predicted => flags.HasFlag(EventFlags.Predicted);
        public bool Interrupted => flags.HasFlag(EventFlags.Interrupted);
        public bool Rejected => flags.HasFlag(EventFlags.Rejected);
        public bool Accepted => flags.HasFlag(EventFlags.Accepted);
        public bool IsMove => flags.HasFlag(EventFlags.Move);
        public bool IsShared => flags.HasFlag(EventFlags.Shared);
    }
}
