#nullable enable
using System.Runtime.InteropServices;

namespace Rig
{
    /// <summary>
    /// A part of the debug overlay. With text it is a label, from its top left corner. Otherwise one point is a disc,
    /// two are a line, and more are a filled convex polygon. It makes garbage.
    /// </summary>
    public sealed class Shape
    {
        internal Shape(RigCamera camera, int index)
        {
            var found = new NativeShape { StructSize = Size<NativeShape>.Bytes };
            Native.Check(Native.rig_camera_shape(camera, index, ref found));
            (Text, Size) = (Texts.Name(found.Text), found.Size);
            Color = (found.Red, found.Green, found.Blue, found.Alpha);
            Points = new RigPoint[found.PointCount];
            for (int at = 0; at < Points.Length; at++)
            {
                Points[at] = Marshal.PtrToStructure<RigPoint>(found.Points + at * Size<RigPoint>.Bytes);
            }
        }

        public string? Text { get; }

        /// <summary>In pixels: a label's height, a disc's radius or a line's width.</summary>
        public float Size { get; }

        public (byte Red, byte Green, byte Blue, byte Alpha) Color { get; }

        /// <summary>Pixels of the whole screen.</summary>
        public RigPoint[] Points { get; }
    }
}
