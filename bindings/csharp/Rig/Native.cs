#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Rig
{
    /// <summary>The functions of rig.h.</summary>
    internal static class Native
    {
        private const string Library = "rig_c";

        /// <summary>LPUTF8Str, which the oldest reference assemblies have no name for.</summary>
        internal const UnmanagedType Utf8 = (UnmanagedType)48;

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new RigException(status, Texts.Read(rig_error_message())!, (int)rig_error_line());
            }
        }

        [DllImport(Library)] internal static extern IntPtr rig_error_message();
        [DllImport(Library)] internal static extern uint rig_error_line();
        [DllImport(Library)] internal static extern Status rig_id_named([MarshalAs(Utf8)] string name, out ulong id);

        [DllImport(Library)] internal static extern Status rig_data_new(out IntPtr data);
        [DllImport(Library)] internal static extern void rig_data_free(IntPtr data);
        [DllImport(Library)] internal static extern Status rig_data_clear(Data data);
        [DllImport(Library)] internal static extern Status rig_data_set_number(Data data, [MarshalAs(Utf8)] string name, double number);
        [DllImport(Library)] internal static extern Status rig_data_set_text(Data data, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string text);
        [DllImport(Library)] internal static extern Status rig_data_set_flag(Data data, [MarshalAs(Utf8)] string name, [MarshalAs(UnmanagedType.U1)] bool flag);
        [DllImport(Library)] internal static extern Status rig_data_set_id(Data data, [MarshalAs(Utf8)] string name, ulong id);
        [DllImport(Library)] internal static extern Status rig_data_count(Data data, out nint count);
        [DllImport(Library)] internal static extern Status rig_data_entry(Data data, nint index, ref NativeEntry entry);

        [DllImport(Library)] internal static extern Status rig_loader_new(out IntPtr loader);
        [DllImport(Library)] internal static extern void rig_loader_free(IntPtr loader);
        [DllImport(Library)] internal static extern Status rig_loader_set_number(Loader loader, [MarshalAs(Utf8)] string name, double number);
        [DllImport(Library)] internal static extern Status rig_loader_set_text(Loader loader, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string text);
        [DllImport(Library)] internal static extern Status rig_loader_embed(Loader loader, [MarshalAs(Utf8)] string path, byte[] bytes, nint length);

        [DllImport(Library)] internal static extern Status rig_policy_load(Loader loader, [MarshalAs(Utf8)] string path, out IntPtr policy);
        [DllImport(Library)] internal static extern Status rig_policy_watch(Loader loader, [MarshalAs(Utf8)] string path, out IntPtr policy);
        [DllImport(Library)] internal static extern void rig_policy_free(IntPtr policy);
        [DllImport(Library)] internal static extern Status rig_policy_reload(Policy policy, ref IntPtr next, RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_policy_start_level(Policy policy, ref IntPtr next, RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_policy_state(Policy policy, ref NativePolicyState state);
        [DllImport(Library)] internal static extern Status rig_policy_link(Policy policy, [MarshalAs(Utf8)] string? name, [MarshalAs(Utf8)] string? assets);
        [DllImport(Library)] internal static extern Status rig_policy_warnings(Policy policy, out IntPtr text);

        [DllImport(Library)] internal static extern Status rig_camera_new(Handle policy, out IntPtr camera);
        [DllImport(Library)] internal static extern void rig_camera_free(IntPtr camera);
        [DllImport(Library)] internal static extern Status rig_camera_add_subject(RigCamera camera, in NativeSubject subject);
        [DllImport(Library)] internal static extern Status rig_camera_clear_subjects(RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_camera_step(RigCamera camera, Handle policy, double dt);
        [DllImport(Library)] internal static extern Status rig_camera_clone(RigCamera camera, out IntPtr copy);
        [DllImport(Library)] internal static extern Status rig_camera_restore(RigCamera camera, RigCamera from);
        [DllImport(Library)] internal static extern Status rig_camera_save(RigCamera camera, out IntPtr text);
        [DllImport(Library)] internal static extern Status rig_camera_load([MarshalAs(Utf8)] string text, out IntPtr camera);

        [DllImport(Library)] internal static extern Status rig_camera_signal(RigCamera camera, [MarshalAs(Utf8)] string name, Handle data);
        [DllImport(Library)] internal static extern Status rig_camera_resize(RigCamera camera, float width, float height);
        [DllImport(Library)] internal static extern Status rig_camera_pause(RigCamera camera, [MarshalAs(UnmanagedType.U1)] bool paused);
        [DllImport(Library)] internal static extern Status rig_camera_set_time_scale(RigCamera camera, double scale);
        [DllImport(Library)] internal static extern Status rig_camera_set_motion_scale(RigCamera camera, float scale);
        [DllImport(Library)] internal static extern Status rig_camera_set_comfort(RigCamera camera, in NativeComfort comfort);
        [DllImport(Library)] internal static extern Status rig_camera_shake(RigCamera camera, float trauma);
        [DllImport(Library)] internal static extern Status rig_camera_cut(RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_camera_skip(RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_camera_shift_origin(RigCamera camera, float x, float y);

        [DllImport(Library)] internal static extern Status rig_camera_frame(RigCamera camera, ref NativeFrame frame);
        [DllImport(Library)] internal static extern Status rig_camera_interpolate(RigCamera camera, float fraction);
        [DllImport(Library)] internal static extern Status rig_camera_view(RigCamera camera, ref View view);
        [DllImport(Library)] internal static extern Status rig_camera_steady_view(RigCamera camera, ref View view);
        [DllImport(Library)] internal static extern Status rig_camera_pane(RigCamera camera, nint index, ref NativePane pane, ref View view);
        [DllImport(Library)] internal static extern Status rig_camera_pane_at(RigCamera camera, float x, float y, out nint index);
        [DllImport(Library)] internal static extern Status rig_camera_aim(RigCamera camera, float x, float y, out RigPoint point);
        [DllImport(Library)] internal static extern Status rig_camera_copy_count(RigCamera camera, nint pane, out nint count);
        [DllImport(Library)] internal static extern Status rig_camera_copy(RigCamera camera, nint pane, nint index, ref View view);
        [DllImport(Library)] internal static extern Status rig_camera_nearest(RigCamera camera, float x, float y, float toX, float toY, out RigPoint point);
        [DllImport(Library)] internal static extern Status rig_camera_border(RigCamera camera, nint index, ref Border border);
        [DllImport(Library)] internal static extern Status rig_camera_event(RigCamera camera, nint index, ref NativeEvent found, Handle data);
        [DllImport(Library)] internal static extern Status rig_camera_find_shapes(RigCamera camera, nint index, float scale, out nint count);
        [DllImport(Library)] internal static extern Status rig_camera_shape(RigCamera camera, nint index, ref NativeShape shape);
        [DllImport(Library)] internal static extern Status rig_view_to_screen(in View view, float x, float y, out RigPoint pixel);
        [DllImport(Library)] internal static extern Status rig_view_to_world(in View view, float x, float y, out RigPoint point);

        [DllImport(Library)] internal static extern Status rig_recorder_new(double seconds, out IntPtr recorder);
        [DllImport(Library)] internal static extern void rig_recorder_free(IntPtr recorder);
        [DllImport(Library)] internal static extern Status rig_recorder_record(Recorder recorder, RigCamera camera);
        [DllImport(Library)] internal static extern Status rig_recorder_save(Recorder recorder, [MarshalAs(Utf8)] string path);
    }
}
