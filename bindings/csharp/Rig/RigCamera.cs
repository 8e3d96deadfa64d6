#nullable enable
using System;
using static Rig.Native;

namespace Rig
{
    /// <summary>A camera. It carries its policy's state, so it is all that a game rolls back or saves.</summary>
    public sealed class RigCamera : Handle
    {
        private readonly Handle policy;

        /// <summary>With no policy, it fits everyone and keeps them on screen.</summary>
        public RigCamera(Policy? policy = null) : this(policy ?? None) => Check(rig_camera_new(this.policy, out handle));

        private RigCamera(Handle policy) : base(rig_camera_free) => this.policy = policy;

        /// <summary>The view to draw with, unless the screen is split.</summary>
        public View View
        {
            get
            {
                View view = View.Empty;
                Check(rig_camera_view(this, ref view));
                return view;
            }
        }

        /// <summary>The view without its shake, to aim with.</summary>
        public View SteadyView
        {
            get
            {
                View view = View.Empty;
                Check(rig_camera_steady_view(this, ref view));
                return view;
            }
        }

        public Items<Pane> Panes => new Items<Pane>(this, Frame().PaneCount, (it, at) => it.ReadPane(at));

        public Items<Border> Borders => new Items<Border>(this, Frame().BorderCount, (it, at) => it.ReadBorder(at));

        public Items<RigEvent> Events => new Items<RigEvent>(this, Frame().EventCount, (it, at) => new RigEvent(it, at));

        /// <summary>A corner of the part of the screen that has the picture. Draw the rest black.</summary>
        public RigPoint ViewportMin => Frame().ViewportMin;

        public RigPoint ViewportMax => Frame().ViewportMax;

        /// <summary>The whole screen's size. The viewport is all of it, unless the policy limits the aspect.</summary>
        public RigPoint Screen => Frame().Screen;

        /// <summary>The share of the viewport's height that each letterbox bar covers.</summary>
        public float Bars => Frame().Bars;

        /// <summary>How far the picture has faded, from 0 to 1.</summary>
        public float Fade => Frame().Fade;

        public bool WasCut => Frame().WasCut != 0;

        public string Shot => Texts.Name(Frame().Shot)!;

        public string? Zone => Texts.Name(Frame().Zone);

        public string? Sequence => Texts.Name(Frame().Sequence);

        /// <summary>Makes a camera from the text of <see cref="Save"/>. Give it the policy that it had.</summary>
        public static RigCamera Load(string saved, Policy? policy = null)
        {
            var camera = new RigCamera(policy ?? None);
            Check(rig_camera_load(saved, out camera.handle));
            return camera;
        }

        /// <summary>Adds a subject to the next step. Add each on every frame: one that is left out is gone.</summary>
        public void Add(in Subject subject)
        {
            Check(rig_camera_add_subject(this, subject.ToNative()));
            GC.KeepAlive(subject.Data);
        }

        /// <summary>Drops the subjects that have been added since the last step.</summary>
        public void ClearSubjects() => Check(rig_camera_clear_subjects(this));

        /// <summary>Solves a frame of real seconds.</summary>
        public void Step(double dt) => Check(rig_camera_step(this, policy, dt));

        public void Signal(string name, Data? data = null) => Check(rig_camera_signal(this, name, data ?? None));

        public void Resize(float width, float height) => Check(rig_camera_resize(this, width, height));

        public void Pause(bool paused) => Check(rig_camera_pause(this, paused));

        public void SetTimeScale(double scale) => Check(rig_camera_set_time_scale(this, scale));

        public void SetMotionScale(float scale) => Check(rig_camera_set_motion_scale(this, scale));

        public void SetComfort(Comfort comfort) => Check(rig_camera_set_comfort(this, comfort.ToNative()));

        public void Shake(float trauma) => Check(rig_camera_shake(this, trauma));

        public void Cut() => Check(rig_camera_cut(this));

        public void Skip() => Check(rig_camera_skip(this));

        public void ShiftOrigin(float x, float y) => Check(rig_camera_shift_origin(this, x, y));

        /// <summary>Until the next step, views are those this far from the last step but one to the last.</summary>
        public void Interpolate(float fraction) => Check(rig_camera_interpolate(this, fraction));

        /// <summary>The pane under a pixel, such as the cursor.</summary>
        public Pane PaneAt(float x, float y)
        {
            Check(rig_camera_pane_at(this, x, y, out nint index));
            return ReadPane((int)index);
        }

        /// <summary>The point of the world under a pixel, in whichever pane that is, without the shake.</summary>
        public RigPoint Aim(float x, float y)
        {
            Check(rig_camera_aim(this, x, y, out RigPoint point));
            return point;
        }

        /// <summary>How many times a pane needs the world drawn: 1, unless the world wraps and the seam is near.</summary>
        public int CopyCount(int pane = 0)
        {
            Check(rig_camera_copy_count(this, pane, out nint count));
            return (int)count;
        }

        /// <summary>The view to draw the world with for one of those times.</summary>
        public View Copy(int index, int pane = 0)
        {
            View view = View.Empty;
            Check(rig_camera_copy(this, pane, index, ref view));
            return view;
        }

        /// <summary>In a world that wraps, the copy of a point that is nearest to another.</summary>
        public RigPoint Nearest(float x, float y, float toX, float toY)
        {
            Check(rig_camera_nearest(this, x, y, toX, toY, out RigPoint point));
            return point;
        }

        /// <summary>The debug overlay of a pane, from back to front. The scale enlarges its lines and letters.</summary>
        public Items<Shape> Shapes(int pane = 0, float scale = 1)
        {
            Check(rig_camera_find_shapes(this, pane, scale, out nint count));
            return new Items<Shape>(this, count, (it, at) => new Shape(it, at));
        }

        /// <summary>A copy to roll back to, which shares the policy.</summary>
        public RigCamera Clone()
        {
            var copy = new RigCamera(policy);
            Check(rig_camera_clone(this, out copy.handle));
            return copy;
        }

        /// <summary>Becomes what a clone of <paramref name="from"/> would be, and makes no garbage.</summary>
        public void Restore(RigCamera from) => Check(rig_camera_restore(this, from));

        public string Save()
        {
            Check(rig_camera_save(this, out IntPtr text));
            return Texts.Read(text)!;
        }

        private NativeFrame Frame()
        {
            var frame = new NativeFrame { StructSize = Size<NativeFrame>.Bytes };
            Check(rig_camera_frame(this, ref frame));
            return frame;
        }

        private Pane ReadPane(int index)
        {
            var (pane, view) = (new NativePane { StructSize = Size<NativePane>.Bytes }, View.Empty);
            Check(rig_camera_pane(this, index, ref pane, ref view));
            return new Pane(pane, view);
        }

        private Border ReadBorder(int index)
        {
            Border border = Border.Empty;
            Check(rig_camera_border(this, index, ref border));
            return border;
        }
    }
}
