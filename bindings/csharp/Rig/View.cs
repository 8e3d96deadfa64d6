#nullable enable
using System;
using static Rig.Native;

namespace Rig
{
    /// <summary>A point of the world, or a pixel from the screen's top left corner.</summary>
    public readonly struct RigPoint
    {
        public readonly float X, Y;

        public RigPoint(float x, float y) => (X, Y) = (x, y);
    }

    /// <summary>From the world to clip space, laid out as System.Numerics and MonoGame do.</summary>
    public readonly struct ClipMatrix
    {
        public readonly float M11, M12, M13, M14, M21, M22, M23, M24, M31, M32, M33, M34, M41, M42, M43, M44;
    }

    /// <summary>From the world to pixels: a point is drawn at (A x + C y + E, B x + D y + F).</summary>
    public readonly struct ScreenTransform
    {
        public readonly double A, B, C, D, E, F;
    }

    /// <summary>What is on screen, or in one pane of it. It is rig.h's RigView, field for field.</summary>
    public readonly struct View
    {
        private readonly int structSize;
        private readonly byte yDown;
        public readonly float X, Y, Width, Height, Rotation;
        public readonly RigPoint Screen, Remainder, Min, Max;
        public readonly ClipMatrix Matrix;
        public readonly ScreenTransform Transform;

        private View(int size) : this() => structSize = size;

        public bool YDown => yDown != 0;

        internal static View Empty => new View(Size<View>.Bytes);

        public RigPoint ToScreen(float x, float y)
        {
            Check(rig_view_to_screen(this, x, y, out RigPoint pixel));
            return pixel;
        }

        public RigPoint ToWorld(float x, float y)
        {
            Check(rig_view_to_world(this, x, y, out RigPoint point));
            return point;
        }
    }

    /// <summary>One part of the screen. Draw the world with its view, and show only what is inside its corners.</summary>
    public readonly struct Pane
    {
        public readonly View View;
        private readonly NativePane pane;

        internal Pane(in NativePane pane, in View view) => (this.pane, View) = (pane, view);

        /// <summary>Whose it is, unless it is everyone's.</summary>
        public ulong? Player => pane.HasPlayer != 0 ? pane.Player : (ulong?)null;

        public RigPoint ViewportMin => pane.ViewportMin;

        public RigPoint ViewportMax => pane.ViewportMax;

        public int CornerCount => (int)pane.CornerCount;

        /// <summary>In pixels, clockwise.</summary>
        public RigPoint Corner(int index) => (index < CornerCount ? index : -1) switch
        {
            0 => pane.C0,
            1 => pane.C1,
            2 => pane.C2,
            3 => pane.C3,
            4 => pane.C4,
            5 => pane.C5,
            6 => pane.C6,
            7 => pane.C7,
            _ => throw new ArgumentOutOfRangeException(nameof(index)),
        };
    }

    /// <summary>The line between two panes. It is rig.h's RigBorder, field for field.</summary>
    public readonly struct Border
    {
        private readonly int structSize;
        public readonly float Gap, Width;
        public readonly RigPoint Start, End;

        private Border(int size) : this() => structSize = size;

        internal static Border Empty => new Border(Size<Border>.Bytes);
    }
}
