#nullable enable
using System;

namespace Rig
{
    /// <summary>Something worth seeing, as it is on one frame. rig.h explains each field.</summary>
    public struct Subject
    {
        public ulong Id;
        public string? Name, Tags;
        public RigPoint Position;

        /// <summary>With none, the camera measures it.</summary>
        public RigPoint? Velocity;

        /// <summary>With none, it is 1.</summary>
        public float? Weight;

        public float Width, Height, Padding, Progress, Linger;
        public bool Teleported;
        public Data? Data;

        public Subject(ulong id, float x, float y) : this() => (Id, Position) = (id, new RigPoint(x, y));

        public Subject(string name, float x, float y) : this(0, x, y) => Name = name;

        /// <summary>The id of the subject with this name, as events and panes give it.</summary>
        public static ulong IdOf(string name)
        {
            Native.Check(Native.rig_id_named(name, out ulong id));
            return id;
        }

        internal readonly NativeSubject ToNative() => new NativeSubject
        {
            StructSize = Size<NativeSubject>.Bytes,
            Teleported = Teleported,
            HasVelocity = Velocity.HasValue,
            HasWeight = Weight.HasValue,
            Id = Id,
            Position = Position,
            Velocity = Velocity.GetValueOrDefault(),
            Width = Width,
            Height = Height,
            Padding = Padding,
            Weight = Weight.GetValueOrDefault(),
            Progress = Progress,
            Linger = Linger,
            Name = Name,
            Tags = Tags,
            Data = Data?.Pointer ?? IntPtr.Zero,
        };
    }
}
