#nullable enable
using static Rig.Native;

namespace Rig
{
    /// <summary>Named values for a subject, a signal or an event. Each takes a copy, so keep one and reuse it.</summary>
    public sealed class Data : Handle
    {
        public Data() : base(rig_data_free) => Check(rig_data_new(out handle));

        public Data Clear() => After(rig_data_clear(this));

        public Data Set(string name, double number) => After(rig_data_set_number(this, name, number));

        public Data Set(string name, string text) => After(rig_data_set_text(this, name, text));

        public Data Set(string name, bool flag) => After(rig_data_set_flag(this, name, flag));

        /// <summary>Sets a value that stands for a subject.</summary>
        public Data SetId(string name, ulong id) => After(rig_data_set_id(this, name, id));

        public double? Number(string name) => Find(name, ValueKind.Number)?.Number;

        public string? Text(string name) => Find(name, ValueKind.Text) is { } found ? Texts.Name(found.Text) : null;

        public bool? Flag(string name) => Find(name, ValueKind.Flag) is { } found ? found.Flag != 0 : (bool?)null;

        public ulong? Id(string name) => Find(name, ValueKind.Id)?.Id;

        private Data After(Status status)
        {
            Check(status);
            return this;
        }

        private NativeEntry? Find(string name, ValueKind kind)
        {
            var entry = new NativeEntry { StructSize = Size<NativeEntry>.Bytes };
            Check(rig_data_count(this, out nint count));
            for (nint index = 0; index < count; index++)
            {
                Check(rig_data_entry(this, index, ref entry));
                if (entry.Kind == kind && Texts.Name(entry.Name) == name) return entry;
            }
            return null;
        }
    }
}
