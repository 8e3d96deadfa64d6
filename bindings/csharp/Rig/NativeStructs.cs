#nullable enable
#pragma warning disable CS0649 // The library fills them.
using System;
using System.Runtime.InteropServices;

// The structs of rig.h that hold pointers, field for field.
namespace Rig
{
    internal static class Size<T>
    {
        internal static readonly int Bytes = Marshal.SizeOf<T>();
    }

    internal struct NativeSubject
    {
        public int StructSize;
        [MarshalAs(UnmanagedType.U1)] public bool Teleported, HasVelocity, HasWeight;
        public ulong Id;
        public RigPoint Position, Velocity;
        public float Width, Height, Padding, Weight, Progress, Linger;
        [MarshalAs(Native.Utf8)] public string? Name, Tags;
        public IntPtr Data;
    }

    internal struct NativeEntry
    {
        public int StructSize;
        public ValueKind Kind;
        public double Number;
        public ulong Id;
        public IntPtr Name, Text;
        public byte Flag;
    }

    internal enum ValueKind { Other, Number, Text, Flag, Id }

    internal struct NativePolicyState
    {
        public int StructSize, ErrorLine;
        public long Reloads;
        public IntPtr Error;
    }

    internal struct NativeFrame
    {
        public int StructSize;
        public byte WasCut;
        public float Bars, Fade;
        public double Time;
        public nint PaneCount, BorderCount, EventCount;
        public IntPtr Shot, Zone, Sequence;
        public RigPoint ViewportMin, ViewportMax, Screen;
    }

    internal struct NativePane
    {
        public int StructSize;
        public byte HasPlayer;
        public ulong Player;
        public RigPoint ViewportMin, ViewportMax, C0, C1, C2, C3, C4, C5, C6, C7;
        public nint CornerCount;
    }

    internal struct NativeEvent
    {
        public int StructSize;
        public EventKind Kind;
        public ulong Subject;
        public IntPtr KindName, Name;
        public byte HasSubject;
    }

    internal struct NativeShape
    {
        public int StructSize;
        public byte Red, Green, Blue, Alpha;
        public IntPtr Points;
        public nint PointCount;
        public IntPtr Text;
        public float Size;
    }
}
