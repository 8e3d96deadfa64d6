#nullable enable
using System.Runtime.InteropServices;

namespace Rig
{
    /// <summary>An outline in the world that shows what the camera is thinking. It is for debugging, and makes garbage.</summary>
    public sealed class Shape
    {
        internal Shape(RigCamera camera, int index)
        {
            var found = new NativeShape { StructSize = Size<NativeShape>.Bytes };
            Native.Check(Native.rig_camera_shape(camera, index, ref found));
            (Layer, Name, Active) = (Texts.Name(found.Layer)!, Texts.Name(found.Name), found.Active != 0);
            Color = (found.Red, found.Green, found.Blue, found.Alpha);
            Points = new RigPoint[found.PointCount];
            for (int at = 0; at < Points.Length; at++)
            {
                Points[at] = Marshal.PtrToStructure<RigPoint>(found.Points + at * Size<RigPoint>.Bytes);
            }
        }

        public string Layer { get; }

        public string? Name { get; }

        public bool Active { get; }

        public (byte Red, byte Green, byte Blue, byte Alpha) Color { get; }

        /// <summary>The corners of a closed outline, or one point.</summary>
        public RigPoint[] Points { get; }
    }
}
