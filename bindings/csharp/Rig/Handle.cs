#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Rig
{
    /// <summary>How a call failed.</summary>
    public enum Status { Ok, BadArgument, BadPolicy, BadData, Internal }

    /// <summary>A call failed. A hook that fails in play raises an event instead.</summary>
    public sealed class RigException : Exception
    {
        internal RigException(Status status, string message, int line) : base(message) => (Status, Line) = (status, line);

        public Status Status { get; }

        /// <summary>The policy's line at fault, from 1, or else 0.</summary>
        public int Line { get; }
    }

    /// <summary>Something of the library's. Use it from one thread at a time, and dispose of it.</summary>
    public class Handle : SafeHandle
    {
        /// <summary>What the library takes for null.</summary>
        internal static readonly Handle None = new Handle(_ => { });

        private readonly Action<IntPtr> free;

        private protected Handle(Action<IntPtr> free) : base(IntPtr.Zero, true) => this.free = free;

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>It is valid only while this is kept alive.</summary>
        internal IntPtr Pointer => IsClosed ? throw new ObjectDisposedException(GetType().Name) : handle;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }
}
