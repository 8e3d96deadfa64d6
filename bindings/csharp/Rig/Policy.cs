#nullable enable
using System;
using static Rig.Native;

namespace Rig
{
    /// <summary>Loads policies with their tunables changed, or from memory.</summary>
    public sealed class Loader : Handle
    {
        public Loader() : base(rig_loader_free) => Check(rig_loader_new(out handle));

        /// <summary>Gives a tunable this value.</summary>
        public Loader Set(string name, double number) => After(rig_loader_set_number(this, name, number));

        public Loader Set(string name, string text) => After(rig_loader_set_text(this, name, text));

        /// <summary>Holds a copy of a file. A loader that holds any never reads the disk.</summary>
        public Loader Embed(string path, byte[] bytes) => After(rig_loader_embed(this, path, bytes, bytes.Length));

        public Policy Load(string path) => new Policy(this, path, watches: false);

        /// <summary>Loads it, and from then on each good save takes over.</summary>
        public Policy Watch(string path) => new Policy(this, path, watches: true);

        private Loader After(Status status)
        {
            Check(status);
            return this;
        }
    }

    /// <summary>A Lua file that sets up a camera and steers it. Load one for each camera.</summary>
    public sealed class Policy : Handle
    {
        internal Policy(Loader loader, string path, bool watches) : base(rig_policy_free) =>
            Check(watches ? rig_policy_watch(loader, path, out handle) : rig_policy_load(loader, path, out handle));

        /// <summary>The error to keep on screen: a broken save's, or else the first that a hook raised.</summary>
        public string? Error => Texts.Name(State().Error);

        public long Reloads => State().Reloads;

        public static Policy Load(string path)
        {
            using var loader = new Loader();
            return loader.Load(path);
        }

        /// <summary>Loads it, and from then on each good save takes over.</summary>
        public static Policy Watch(string path)
        {
            using var loader = new Loader();
            return loader.Watch(path);
        }

        /// <summary>
        /// Opens the live link, for <c>rig-viewer --attach</c>. <paramref name="assets"/> is the folder that an
        /// embedded policy's path starts from.
        /// </summary>
        public void Link(string? name = null, string? assets = null) => Check(rig_policy_link(this, name, assets));

        /// <summary>What looks wrong so far, a line each.</summary>
        public string Warnings()
        {
            Check(rig_policy_warnings(this, out IntPtr text));
            return Texts.Read(text)!;
        }

        /// <summary>Becomes <paramref name="next"/>, which is disposed of, as on a save.</summary>
        public void Reload(Policy next, RigCamera camera) => Become(next, camera, isNewLevel: false);

        /// <summary>The same for a new level: the camera cuts, and nothing is left of the last.</summary>
        public void StartLevel(Policy next, RigCamera camera) => Become(next, camera, isNewLevel: true);

        private void Become(Policy next, RigCamera camera, bool isNewLevel)
        {
            IntPtr given = next.Pointer;
            Status status = isNewLevel
                ? rig_policy_start_level(this, ref given, camera)
                : rig_policy_reload(this, ref given, camera);
            if (given == IntPtr.Zero) next.SetHandleAsInvalid();
            Check(status);
        }

        private NativePolicyState State()
        {
            var state = new NativePolicyState { StructSize = Size<NativePolicyState>.Bytes };
            Check(rig_policy_state(this, ref state));
            return state;
        }
    }
}
