#nullable enable
namespace Rig
{
    /// <summary>rig.h says what each kind's name is. Later releases add more.</summary>
    public enum EventKind
    {
        Other, Shot, ZoneEnter, ZoneExit, TriggerEnter, TriggerExit, Lost, Found, Emit, BadInput, ScriptError, Cut,
        BlendEnd,
    }

    /// <summary>What the camera tells the game.</summary>
    public readonly struct RigEvent
    {
        public readonly EventKind Kind;
        public readonly string Name;
        public readonly ulong? Subject;
        private readonly RigCamera camera;
        private readonly int index;

        internal RigEvent(RigCamera camera, int index)
        {
            NativeEvent found = Read(camera, index, Handle.None);
            (this.camera, this.index, Kind, Name) = (camera, index, found.Kind, Texts.Name(found.Name)!);
            Subject = found.HasSubject != 0 ? found.Subject : (ulong?)null;
        }

        /// <summary>Replaces the values of <paramref name="data"/> with its own. Call it before the next step.</summary>
        public Data ReadData(Data data)
        {
            Read(camera, index, data);
            return data;
        }

        private static NativeEvent Read(RigCamera camera, int index, Handle data)
        {
            var found = new NativeEvent { StructSize = Size<NativeEvent>.Bytes };
            Native.Check(Native.rig_camera_event(camera, index, ref found, data));
            return found;
        }
    }
}
