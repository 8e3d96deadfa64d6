#nullable enable

namespace Rig
{
    /// <summary>A player's settings. At 1, each is the camera as it was designed.</summary>
    public sealed class Comfort
    {
        /// <summary>From 1 down to 0.</summary>
        public float Shake = 1, Turning = 1, Sway = 1, Zoom = 1, Lookahead = 1;

        /// <summary>From 1 up to 2.</summary>
        public float ViewScale = 1;

        internal NativeComfort ToNative() => new NativeComfort
        {
            StructSize = Size<NativeComfort>.Bytes,
            LessShake = 1 - Shake,
            LessTurning = 1 - Turning,
            LessSway = 1 - Sway,
            LessZoom = 1 - Zoom,
            LessLookahead = 1 - Lookahead,
            WiderView = ViewScale - 1,
        };
    }

    internal struct NativeComfort
    {
        public int StructSize;
        public float LessShake, LessTurning, LessSway, LessZoom, LessLookahead, WiderView;
    }
}
