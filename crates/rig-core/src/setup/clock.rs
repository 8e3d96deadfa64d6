/// The time that a shot or a sequence runs on. See [`Rig::set_time_scale`](crate::Rig::set_time_scale).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Clock {
    /// Hit-stop and slow motion leave it moving. This is the default.
    #[default]
    Real,
    /// Hit-stop freezes it, and slow motion slows it.
    Game,
}
