//! An app to test in: Bevy's default plugins, with a window that is only a size.

use std::time::{Duration, Instant};

use bevy::{
    app::PluginGroupBuilder,
    ecs::message::MessageCursor,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::{WindowResized, WindowScaleFactorChanged},
    winit::WinitPlugin,
};
use rig_bevy::{
    prelude::*,
    rig_core::{Pane, Rig, Setup, Shot, Smooth, Subject, Zoom},
    rig_lua::Policy,
};

/// The seconds in a frame, and in Bevy's default fixed step.
pub(crate) const DT: f64 = 1.0 / 64.0;

#[derive(Deref, DerefMut)]
pub(crate) struct Game {
    #[deref]
    app: App,
    pub camera: Entity,
    events: MessageCursor<RigEvent>,
    /// Every event so far.
    pub heard: Vec<RigEvent>,
}

pub(crate) fn without_gpu() -> PluginGroupBuilder {
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    let plugins = DefaultPlugins.set(RenderPlugin { render_creation, ..default() });
    // Bevy leaves this out when it has no GPU, and then panics when a camera is despawned.
    plugins.add(SyncWorldPlugin).disable::<WinitPlugin>().disable::<LogPlugin>()
}

/// A shot 100 high that is always exactly on its subjects.
pub(crate) fn rigid() -> Shot {
    Shot::new().zoom(Zoom::height(100.0)).smooth(Smooth::none())
}

pub(crate) fn camera(setup: impl Into<Setup>) -> RigCamera {
    RigCamera(Rig::new(setup).unwrap())
}

pub(crate) fn policy(text: &str) -> RigPolicy {
    let loader = Policy::loader().embed("camera.lua", text.as_bytes().to_vec());
    RigPolicy::new("camera.lua").with_loader(loader)
}

#[track_caller]
pub(crate) fn assert_near(got: Vec2, wanted: impl Into<Vec2>) {
    let wanted = wanted.into();
    assert!(got.distance(wanted) < 0.01, "got {got}, and wanted {wanted}");
}

impl Game {
    pub(crate) fn new(camera: impl Bundle) -> Self {
        Self::with_plugins(without_gpu(), camera)
    }

    pub(crate) fn with_plugins(plugins: impl PluginGroup, camera: impl Bundle) -> Self {
        let mut app = App::new();
        // Before Bevy's own, which is the harder order.
        app.add_plugins((RigPlugin, plugins));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(DT)));
        app.finish();
        app.cleanup();
        // Bevy's first frame takes no time.
        app.update();
        let camera = app.world_mut().spawn(camera).id();
        Self { app, camera, events: default(), heard: Vec::new() }
    }

    pub(crate) fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.update();
            self.heard.extend(self.events.read(self.app.world().resource()).cloned());
        }
    }

    /// Plays until something has happened on another thread.
    #[track_caller]
    pub(crate) fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "it never happened: {:?}", self.heard);
            std::thread::sleep(Duration::from_millis(2));
            self.play(1);
        }
    }

    /// The last frame of these is the policy's first step.
    #[track_caller]
    pub(crate) fn load(&mut self) {
        self.wait(|game| !game.get::<RigPolicy>().is_loading());
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn player(&mut self, id: u64, x: f32, y: f32) -> Entity {
        let subject = Subject::default().with_id(id).with_tags("player");
        self.spawn((RigSubject(subject), Transform::from_xyz(x, y, 0.0)))
    }

    pub(crate) fn place(&mut self, entity: Entity, x: f32, y: f32) {
        self.world_mut().get_mut::<Transform>(entity).unwrap().translation = Vec3::new(x, y, 0.0);
    }

    /// A component of the camera.
    pub(crate) fn get<C: Component>(&self) -> &C {
        self.world().get(self.camera).unwrap()
    }

    pub(crate) fn get_mut<C>(&mut self) -> Mut<'_, C>
    where
        C: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        self.app.world_mut().get_mut(self.camera).unwrap()
    }

    pub(crate) fn rig(&self) -> &Rig {
        self.get::<RigCamera>()
    }

    pub(crate) fn center(&self) -> Vec2 {
        self.get::<GlobalTransform>().translation().truncate()
    }

    pub(crate) fn panes(&self) -> Vec<(Entity, Pane)> {
        self.get::<RigPanes>().iter().map(|(camera, pane)| (camera, *pane)).collect()
    }

    pub(crate) fn count<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    pub(crate) fn names(&self, kind: EventKind) -> Vec<&str> {
        self.heard.iter().filter(|it| it.kind == kind).map(|it| it.name.as_str()).collect()
    }

    /// As winit does it. The size is in physical pixels.
    pub(crate) fn resize(&mut self, width: u32, height: u32, scale_factor: f32) {
        let world = self.world_mut();
        let (window, mut state) = world.query::<(Entity, &mut Window)>().single_mut(world).unwrap();
        state.resolution.set_scale_factor(scale_factor);
        state.resolution.set_physical_resolution(width, height);
        let (width, height) = (state.width(), state.height());
        world.write_message(WindowResized { window, width, height });
        world.write_message(WindowScaleFactorChanged { window, scale_factor: scale_factor.into() });
    }

    /// Bevy and Rig must put the world at the same pixels of the window, in every pane.
    #[track_caller]
    pub(crate) fn assert_agreement(&self, origin: [f32; 2], scale_factor: f32) {
        assert_eq!(self.panes().len(), self.rig().panes().len());
        for (entity, pane) in self.panes() {
            let entity = self.world().entity(entity);
            let (camera, transform) = entity.components::<(&Camera, &GlobalTransform)>();
            for unit in [[0.0, 0.0], [0.9, 0.2], [-0.4, 0.7], [-1.0, -1.0]] {
                let point = pane.view.unit_to_world(unit).to_array();
                let bevy = camera.world_to_viewport(transform, Vec2::from(point).extend(0.0));
                let rig = Vec2::from(pane.world_to_screen(point).to_array());
                assert_near(bevy.unwrap() * scale_factor, rig + Vec2::from(origin));
            }
        }
    }
}
