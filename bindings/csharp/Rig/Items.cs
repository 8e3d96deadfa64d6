#nullable enable
using System;

namespace Rig
{
    /// <summary>A frame's panes, borders or events, until the next step. Looping over them makes no garbage.</summary>
    public struct Items<T>
    {
        private readonly RigCamera camera;
        private readonly Func<RigCamera, int, T> read;
        private int index;

        internal Items(RigCamera camera, nint count, Func<RigCamera, int, T> read) =>
            (this.camera, Count, this.read, index) = (camera, (int)count, read, -1);

        public int Count { get; }

        public readonly T Current => this[index];

        public readonly T this[int at] => read(camera, at);

        public readonly Items<T> GetEnumerator() => this;

        public bool MoveNext() => ++index < Count;
    }
}
