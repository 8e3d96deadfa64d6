#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Rig
{
    /// <summary>Turns the library's text into strings. A name that it has met before makes no garbage.</summary>
    internal static class Texts
    {
        private const int MostKept = 1024;

        [ThreadStatic] private static Dictionary<int, (byte[] Bytes, string Text)>? kept;

        internal static string? Read(IntPtr text) => text == IntPtr.Zero ? null : Encoding.UTF8.GetString(Copy(text));

        internal static string? Name(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            int hash = 0, length = 0;
            for (byte next; (next = Marshal.ReadByte(text, length)) != 0; length++) hash = unchecked(hash * 31 + next);

            kept ??= new Dictionary<int, (byte[], string)>();
            for (; kept.TryGetValue(hash, out var known); hash = unchecked(hash + 1))
            {
                if (known.Bytes.Length == length && StartsWith(text, known.Bytes)) return known.Text;
            }
            if (kept.Count == MostKept) kept.Clear();
            byte[] bytes = Copy(text);
            return (kept[hash] = (bytes, Encoding.UTF8.GetString(bytes))).Item2;
        }

        private static bool StartsWith(IntPtr text, byte[] bytes)
        {
            for (int at = 0; at < bytes.Length; at++)
            {
                if (Marshal.ReadByte(text, at) != bytes[at]) return false;
            }
            return true;
        }

        private static byte[] Copy(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return bytes;
        }
    }
}
