use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;

use super::{USUAL, Visit, Waypoint};
use crate::{Blend, Data, Ease, Error, Id, Impulse, Name, Setup, setup::Range};

/// One step of a [`Sequence`](crate::Sequence).
///
/// A move that animates takes one second and eases in and out, unless it says otherwise. Moves stay
/// inside the rig's bounds. Only [`follow`](Self::follow) keeps anyone on screen.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(crate) action: Action,
    pub(crate) height: Option<f32>,
    pub(crate) rotation: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) offset: Vec2,
    seconds: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    speed: Option<f32>,
    ease: Ease,
    pub(crate) data: Data,
    pub(super) blocks: bool,
    /// One for each point of a path, or none.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) visits: Vec<Visit>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) flow: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Action {
    Go(Target),
    HandBack,
    Wait,
    WaitFor(Name),
    NextStep,
    Shake(f32),
    Impulse(Impulse),
    Emit(Name),
    Bars(f32),
    Fade(f32),
    ShakeNamed(Name, f32),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Target {
    /// Whatever the camera is on already.
    Same,
    Point(Vec2),
    Subject(Id),
    Path(Arc<[Vec2]>),
    Shot(Name),
}

impl Move {
    fn new(action: Action) -> Self {
        Self {
            action,
            height: None,
            rotation: None,
            offset: Vec2::ZERO,
            seconds: None,
            speed: None,
            ease: Ease::InOut,
            data: Data::new(),
            blocks: true,
            visits: Vec::new(),
            flow: 0.0,
        }
    }

    /// Moves to a point of the world. Over no time, it is a cut.
    pub fn to(point: impl Into<Vec2>) -> Self {
        Self::new(Action::Go(Target::Point(point.into())))
    }

    /// Moves to a subject, and follows it from then on.
    pub fn to_subject(id: impl Into<Id>) -> Self {
        Self::new(Action::Go(Target::Subject(id.into())))
    }

    /// Travels a smooth curve from where the camera is through these points. The ease sets the
    /// pace along it, however the points are spaced. It slows for a turn of over 70°, and stops on
    /// one of 90° or more, so that it does not swing wide. A point past the box around the bounds is
    /// moved inside it.
    pub fn travel(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Action::Go(Target::Path(points.into_iter().map(Into::into).collect())))
    }

    /// As [`Self::travel`], with a height or a time at each point.
    pub fn travel_through(points: impl IntoIterator<Item = Waypoint>) -> Self {
        let (points, visits): (Vec<_>, _) =
            points.into_iter().map(|it| (it.position, it.visit)).unzip();
        Self { visits, ..Self::travel(points) }
    }

    /// Blends to one of the rig's shots, which then has the camera as it would in play.
    pub fn follow(shot: impl Into<Name>) -> Self {
        Self::new(Action::Go(Target::Shot(shot.into())))
    }

    /// Zooms to a height, and goes on looking at the same thing.
    pub fn zoom(height: f32) -> Self {
        Self::new(Action::Go(Target::Same)).height(height)
    }

    /// Turns to an angle, and goes on looking at the same thing.
    pub fn rotate(radians: f32) -> Self {
        Self::new(Action::Go(Target::Same)).rotation(radians)
    }

    /// Blends back to play before the sequence ends, or at a pace of its own.
    pub fn hand_back() -> Self {
        Self::new(Action::HandBack)
    }

    /// Waits for some seconds.
    pub fn wait(seconds: f32) -> Self {
        Self::new(Action::Wait).over(seconds)
    }

    /// Waits for a signal that is sent after the wait begins. [`over`](Self::over) limits the wait.
    pub fn wait_for(signal: impl Into<Name>) -> Self {
        Self::new(Action::WaitFor(signal.into()))
    }

    /// Waits for the next step, as a director does between tests of a condition.
    #[doc(hidden)]
    pub fn next_step() -> Self {
        Self::new(Action::NextStep)
    }

    /// As [`Rig::shake`](crate::Rig::shake). It takes no time.
    pub fn shake(trauma: f32) -> Self {
        Self::new(Action::Shake(trauma))
    }

    /// As [`Rig::shake_named`](crate::Rig::shake_named). It takes no time.
    pub fn shake_named(name: impl Into<Name>, trauma: f32) -> Self {
        Self::new(Action::ShakeNamed(name.into(), trauma))
    }

    /// As [`Rig::impulse`](crate::Rig::impulse). It takes no time.
    pub fn impulse(impulse: Impulse) -> Self {
        Self::new(Action::Impulse(impulse))
    }

    /// Raises an [`Emit`](crate::EventKind::Emit) event, even if the sequence is skipped.
    pub fn emit(name: impl Into<Name>) -> Self {
        Self::new(Action::Emit(name.into()))
    }

    /// Animates [`Overlay::bars`](crate::Overlay::bars).
    pub fn bars(size: f32) -> Self {
        Self::new(Action::Bars(size))
    }

    /// Animates [`Overlay::fade`](crate::Overlay::fade).
    pub fn fade(amount: f32) -> Self {
        Self::new(Action::Fade(amount))
    }

    /// The height to arrive at. Without one, the height stays as it is.
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// The rotation to arrive at. Without one, the rotation stays as it is.
    #[must_use]
    pub fn rotation(self, radians: f32) -> Self {
        Self { rotation: Some(radians), ..self }
    }

    /// Where a move [to a subject](Self::to_subject) puts it on screen: right and up from the centre,
    /// where 1 is the edge of what the bars leave. `[-1.0 / 3.0, 0.0]` is on the left third.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// How long it takes.
    #[must_use]
    pub fn over(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), speed: None, ..self }
    }

    /// Its mean speed in place of a time, as in [`Blend::at_speed`], for a move of the camera. A
    /// [travel](Self::travel) is measured along its curve.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), seconds: None, ..self }
    }

    /// Its pace.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// The data of the event that it [emits](Self::emit).
    #[must_use]
    pub fn data(self, data: Data) -> Self {
        Self { data, ..self }
    }

    /// Starts the next move at once, so that the two run together.
    #[must_use]
    pub fn and_next(self) -> Self {
        Self { blocks: false, ..self }
    }

    /// Starts the next move this many seconds before this one ends. This one goes on under it, so the
    /// camera rounds the corner without stopping. Raising it cuts more of the corner. 0 by default.
    #[must_use]
    pub fn flow(self, seconds: f32) -> Self {
        Self { flow: seconds, ..self }
    }

    /// What its height and its angle do beside its path.
    pub(crate) fn beside(&self, height: Option<f32>, seconds: f64) -> Self {
        let ease = if Visit::total(&self.visits).is_some() { Ease::InOut } else { self.ease };
        Self { height, rotation: self.rotation, ease, ..Self::new(Action::Go(Target::Same)) }
            .over(seconds as f32)
    }

    pub(crate) fn blend(&self) -> Blend {
        if let Some(seconds) = Visit::total(&self.visits) {
            return Blend::over(seconds);
        }
        let timed = self.seconds.map_or(USUAL, Blend::over);
        self.speed.map_or(timed, Blend::at_speed).ease(self.ease)
    }

    /// The longest that the next move waits for it. That is infinite for one at a
    /// [speed](Self::speed), whose time is not known until it starts.
    pub fn longest_wait(&self) -> f32 {
        self.wait_of(self.duration()) as f32
    }

    /// How long the next move waits for it, if it takes this long.
    pub(super) fn wait_of(&self, seconds: f64) -> f64 {
        if self.blocks { (seconds - f64::from(self.flow)).max(0.0) } else { 0.0 }
    }

    /// The longest that it can take.
    pub(super) fn duration(&self) -> f64 {
        match self.action {
            Action::Shake(_) | Action::ShakeNamed(..) | Action::Impulse(_) | Action::Emit(_) => 0.0,
            Action::WaitFor(_) | Action::NextStep if self.seconds.is_none() => f64::INFINITY,
            _ if self.blend().has_speed() => f64::INFINITY,
            _ => self.blend().seconds(),
        }
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        match &mut self.action {
            Action::Go(Target::Point(point))
            | Action::Impulse(Impulse { source: Some((point, _)), .. }) => *point += by,
            Action::Go(Target::Path(points)) => {
                *points = points.iter().map(|point| *point + by).collect()
            }
            _ => {}
        }
    }

    pub(crate) fn check(&self, setup: &Setup) -> Result<(), Error> {
        Visit::check(&self.visits)?;
        Range::AtLeastZero.check("flow", self.flow)?;
        self.ease.check("ease")?;
        self.blend().check(if self.speed.is_some() { "speed" } else { "over" })?;
        if self.speed.is_some() && !matches!(self.action, Action::Go(_) | Action::HandBack) {
            return Err(Error::expected("speed", "a move of the camera", "another move"));
        }
        self.height.map_or(Ok(()), |height| Range::AboveZero.check("height", height))?;
        self.rotation.map_or(Ok(()), |angle| Range::Any.check("rotation", angle))?;
        if !self.offset.abs().cmple(Vec2::ONE).all() {
            return Err(Error::expected("offset", "numbers from -1 to 1", self.offset));
        }
        if self.offset != Vec2::ZERO && !matches!(self.action, Action::Go(Target::Subject(_))) {
            return Err(Error::expected("offset", "a move to a subject", "another move"));
        }
        let share = |key, value: &f32, most: f32| match (0.0..=most).contains(value) {
            true => Ok(()),
            false => Err(Error::expected(key, format_args!("a number from 0 to {most}"), value)),
        };
        match &self.action {
            Action::Go(Target::Point(point)) => Range::check_point("", *point),
            Action::Go(Target::Path(points)) if points.is_empty() => {
                Err(Error::expected("points", "at least one", "none"))
            }
            Action::Go(Target::Path(points)) => {
                points.iter().try_for_each(|point| Range::check_point("points", *point))
            }
            Action::Go(Target::Shot(shot)) => setup.find_shot("shot", shot).map(drop),
            Action::Shake(trauma) => Range::AtLeastZero.check("trauma", *trauma),
            Action::ShakeNamed(name, trauma) => {
                setup.find_shake(name).and(Range::AtLeastZero.check("trauma", *trauma))
            }
            Action::Impulse(impulse) => impulse.check(),
            Action::Bars(size) => share("bars", size, 0.5),
            Action::Fade(amount) => share("fade", amount, 1.0),
            _ => Ok(()),
        }
    }
}
