//! What a game or a director tells a rig. Each command shows in the next view that is solved.

use glam::{DVec2, Vec2};

use super::{Directed, Request, Rig};
use crate::{
    Area, Blend, Call, Data, Error, Event, Name, Point, Setting, Setup, Shot, Signal,
    camera::Continuity,
    config::{Bounds, Config},
    setup::{Checkable, Range},
    smooth::Eased,
    world::World,
};

/// What the game reports. A number that cannot be used is skipped, and raises a
/// [`BadInput`](crate::EventKind::BadInput) event.
impl Rig {
    /// Sets the screen's width and height in pixels. Calling it on every frame is fine. A side of 0,
    /// which a minimised window has, changes nothing.
    pub fn resize(&mut self, screen: impl Into<Vec2>) {
        let screen = screen.into();
        let is_usable = |side: f32| side == 0.0 || Range::AboveZero.check("", side).is_ok();
        if !screen.to_array().into_iter().all(is_usable) {
            self.emit(Event::bad_input("a screen size that is not 0, or from 1e-6 to 1e12"));
        } else if screen.min_element() > 0.0 && screen != self.config.screen {
            let last = self.config.viewport_size();
            self.config.screen = screen;
            if self.config.viewport_size() != last {
                self.change(Continuity::NewLimits);
            }
            self.messages.note(|| Call::Resize(screen));
        }
    }

    /// Says that the whole world has moved `by` this much, as a large game does to stay near the
    /// origin. The view, the bounds and every fixed place move with it, so nothing moves on screen.
    /// Call it between steps. From then on, give the subjects and any other place in the moved world,
    /// as a script must too.
    pub fn shift_origin(&mut self, by: impl Into<Vec2>) {
        let by = by.into();
        if Range::check_point("", by).is_err() {
            return self
                .emit(Event::bad_input("an origin shift that is NaN, infinite or past 1e12"));
        }
        self.messages.note(|| Call::ShiftOrigin(by));
        self.config.shift(by);
        self.world.shift(by);
        self.cinema.timeline.shift(by);
        self.cameras.iter_mut().for_each(|camera| camera.shift(by));
        self.layout.panes.iter_mut().for_each(|pane| pane.view.center += by);
        self.change(Continuity::NewSettings);
    }

    /// The sum of the [shifts](Self::shift_origin) so far: where the setup's own origin now is.
    pub fn origin(&self) -> Vec2 {
        self.config.zones.shift.as_vec2()
    }

    /// Puts the view on its goal at once, with no motion left over, and forgets whoever lingers.
    pub fn cut(&mut self) {
        self.messages.note(|| Call::Cut);
        self.change(Continuity::Cuts);
    }

    /// Tells the director that something happened. It hears in the next step.
    pub fn signal(&mut self, name: impl AsRef<str>) {
        self.signal_with(name, Data::new());
    }

    /// As [`Self::signal`], with details.
    pub fn signal_with(&mut self, name: impl AsRef<str>, data: Data) {
        let name = self.messages.name(name.as_ref());
        self.messages.note(|| Call::Signal(name.clone(), data.clone()));
        self.messages.signals.push(Signal { name, data });
    }

    /// Adds an event to this step's, or between steps to the next one's.
    pub fn emit(&mut self, event: Event) {
        self.messages.note(|| Call::Emit(event.clone()));
        self.messages.events.push(event);
    }
}

/// Changes to how the rig is set up. Each refuses what it cannot use with an [`Error`], and then
/// changes nothing.
impl Rig {
    /// Makes `shot` the base shot, which has the camera unless a zone, a lock or a sequence does.
    /// Without a `blend`, the setup says how the camera gets there.
    pub fn use_shot(&mut self, shot: &str, blend: impl Into<Option<Blend>>) -> Result<(), Error> {
        let shot = self.config.setup.find_shot("shot", shot)?;
        let blend = self.request(blend.into())?;
        self.messages.note(|| Call::UseShot(shot.clone(), blend));
        self.config.base = Some(shot);
        self.layout.seats.iter_mut().for_each(|seat| seat.chooser.forget_zone());
        Ok(())
    }

    /// Notes when and how a change of shot was asked for.
    pub(super) fn request(&mut self, blend: Option<Blend>) -> Result<Option<Blend>, Error> {
        self.request = Some(Request { time: self.world.clock.now, blend: Self::checked(blend)? });
        self.change(Continuity::NewCast);
        Ok(blend)
    }

    pub(super) fn checked(blend: Option<Blend>) -> Result<Option<Blend>, Error> {
        blend.map(|blend| blend.check("blend").map(|()| blend)).transpose()
    }

    /// Overrides whatever `settings` sets, in every shot, until it is [released](Self::release).
    ///
    /// Numbers ease to their new values over the blend, smoothing rates included. A change at once
    /// moves the goal at once, and the view follows as its smoothing allows.
    ///
    /// ```
    /// # use rig_core::{Rig, Shot, Zoom};
    /// # let mut rig = Rig::default();
    /// rig.set(&Shot::new().zoom(Zoom::height(30.0)), 0.4)?;
    /// # Ok::<(), rig_core::Error>(())
    /// ```
    pub fn set(&mut self, settings: &Shot, blend: impl Into<Blend>) -> Result<(), Error> {
        self.check(settings)?;
        let overrides = self.config.overrides.clone().merged(settings);
        self.override_with(overrides, blend.into(), |blend| {
            Call::Set(settings.clone().into(), blend)
        })
    }

    /// Says whether the rig would take these settings, this zone, this move or this impulse.
    #[doc(hidden)]
    pub fn check(&self, candidate: &impl Checkable) -> Result<(), Error> {
        candidate.check_against(&self.config.setup)
    }

    /// Ends the overrides of these settings.
    pub fn release(&mut self, settings: &[Setting], blend: impl Into<Blend>) -> Result<(), Error> {
        let mut overrides = self.config.overrides.clone();
        settings.iter().for_each(|setting| overrides.forget(*setting));
        self.override_with(overrides, blend.into(), |blend| Call::Release(settings.into(), blend))
    }

    /// Ends every override.
    pub fn release_all(&mut self, blend: impl Into<Blend>) -> Result<(), Error> {
        self.override_with(Shot::new(), blend.into(), Call::ReleaseAll)
    }

    fn override_with(
        &mut self,
        overrides: Shot,
        blend: Blend,
        call: impl FnOnce(Blend) -> Call,
    ) -> Result<(), Error> {
        blend.check("over")?;
        self.messages.note(|| call(blend));
        if overrides != self.config.overrides {
            self.config.overrides = overrides;
            self.wake();
        }
        self.retune(blend);
        Ok(())
    }

    /// Adds a point of interest that every shot frames, or moves the one of that name. It fades in,
    /// and so does a move, unless it is moved on every step.
    pub fn add_point(&mut self, name: impl Into<Name>, point: Point) -> Result<(), Error> {
        point.check()?;
        let name = name.into();
        self.messages.note(|| Call::AddPoint(name.clone(), point));
        // Faster than 20 view-heights a second, it has jumped.
        let fastest = 20.0 * self.view().height;
        self.world.points.place(name, point, (&self.world.clock, &self.config.setup.wrap), fastest);
        Ok(())
    }

    /// Lets a point of interest fade out. Returns whether there was one of that name.
    pub fn remove_point(&mut self, name: &str) -> bool {
        self.change(Continuity::NewCast);
        self.messages.note(|| Call::RemovePoint(Name::new(name)));
        self.world.points.remove(name)
    }

    /// Moves the edge of the level. The view moves by the least that is legal.
    pub fn set_bounds(&mut self, bounds: impl Into<Area>) -> Result<(), Error> {
        let bounds = bounds.into();
        bounds.check("bounds")?;
        let wrap = self.config.setup.wrap;
        wrap.check_bounds(&bounds)?;
        if !self.config.bounds.matches(&bounds, &wrap) {
            self.config.bounds = Bounds::new(&bounds, DVec2::ZERO, &wrap);
            self.messages.note(|| Call::SetBounds(bounds));
            self.change(Continuity::NewLimits);
        }
        Ok(())
    }

    /// Swaps in a new setup while running, and eases changed values in over `blend`.
    ///
    /// The view and its velocity carry on. So do the subjects' fades, the overrides and a sequence,
    /// and the base shot, a lock and each zone's and trigger's state where their names still exist.
    pub fn reload(
        &mut self,
        setup: impl Into<Setup>,
        blend: impl Into<Blend>,
    ) -> Result<(), Error> {
        let (setup, blend) = (setup.into(), blend.into());
        blend.check("blend")?;
        let start = setup.check()?;
        self.messages.note(|| Call::Reload(setup.clone().into(), blend));
        self.wake();
        self.triggers.reload(&self.config.setup.triggers, &setup.triggers);
        self.shaker.retune(&setup, self.unpaused_time());
        if !setup.has_edges_of(&self.config.setup) {
            self.change(Continuity::NewLimits);
        }
        let viewport = self.config.viewport_size();
        self.config.reload(start, setup);
        if self.config.viewport_size() != viewport {
            self.change(Continuity::NewLimits);
        }
        self.retune(blend);
        Ok(())
    }

    /// Starts a level with a cut, as a new rig with this setup would. Nothing is left of the last
    /// one's subjects, zones, points, locks, overrides, sequence or shake, or of the director's
    /// [memory](Self::memory), and none raises an event.
    ///
    /// The screen, the clock, the time scale, a pause, the motion scale, the comfort settings and any
    /// signals that no step has taken carry on. For a Lua policy, call its own `start_level`.
    pub fn start_level(&mut self, setup: impl Into<Setup>) -> Result<(), Error> {
        let setup = setup.into();
        let start = setup.check()?;
        self.messages.note(|| Call::StartLevel(setup.clone().into()));
        let (screen, motion) = (self.config.screen, Eased::new(self.config.motion.target()));
        let mut config = Config { screen, motion, ..Config::new(start, setup) };
        config.comfort.set(self.comfort(), self.world.clock.now, Blend::AT_ONCE);
        let world = World { clock: self.world.clock, time: self.world.time, ..World::default() };
        let last = core::mem::replace(self, Self::starting(config, world));
        (self.messages, self.lineage) = (last.messages, last.lineage);
        self.directed = Directed { memory: None, ..last.directed };
        // A sequence's id must not be given out again.
        self.cinema.timeline = last.cinema.timeline;
        self.cinema.timeline.clear();
        Ok(())
    }
}
