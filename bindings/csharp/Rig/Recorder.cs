#nullable enable
using static Rig.Native;

namespace Rig
{
    /// <summary>Records play as a trace.</summary>
    public sealed class Recorder : Handle
    {
        /// <summary>It keeps the last <paramref name="seconds"/> of play, or with 0 all of it.</summary>
        public Recorder(double seconds = 0) : base(rig_recorder_free) => Check(rig_recorder_new(seconds, out handle));

        /// <summary>Call it after every step.</summary>
        public void Record(RigCamera camera) => Check(rig_recorder_record(this, camera));

        public void Save(string path) => Check(rig_recorder_save(this, path));
    }
}
