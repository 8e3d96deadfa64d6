//! What a shot reads from its subjects once a step, besides where they are.

use core::cmp::Ordering;

use glam::DVec2;

use super::{cast::Role, context::Context};
use crate::{
    Subject, Value,
    setup::{Param, ResolvedShot},
    world::Track,
};

/// A value of the data is none unless the shot asks for it and a subject has it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Readings {
    pub grounded: Option<bool>,
    /// Below 0 is left and above 0 is right.
    pub facing: Option<f64>,
    pub grid_margin: DVec2,
}

impl Readings {
    #[inline]
    pub(crate) fn take(context: &Context, roles: &[Role], settings: &ResolvedShot) -> Self {
        let grounded = settings.reads.grounded.as_ref().and_then(|name| {
            let flags =
                framed(context, roles).filter_map(|(it, _)| flag(it.subject.data.get(name)?));
            flags.reduce(|all, one| all && one)
        });
        let facing = settings.reads.facing.as_ref().and_then(|name| {
            foremost(context, roles, |subject| side(subject.data.get(name)?)).map(|(_, side)| side)
        });
        let has_grid = settings.pair(Param::CellWidth, Param::CellHeight).is_finite_mask().any();
        let grid_margin =
            if has_grid { grid_margin(context, roles, settings) } else { DVec2::ZERO };
        Self { grounded, facing, grid_margin }
    }
}

/// Unless it is set, the cell changes while a quarter of the smallest subject still shows.
fn grid_margin(context: &Context, roles: &[Role], settings: &ResolvedShot) -> DVec2 {
    if settings[Param::GridMargin].is_finite() {
        return DVec2::splat(settings[Param::GridMargin]);
    }
    let least =
        |least: DVec2, size: DVec2| DVec2::select(size.cmpgt(DVec2::ZERO), least.min(size), least);
    let sizes = framed(context, roles).map(|(track, _)| track.subject.size.as_dvec2());
    sizes.fold(DVec2::splat(context.config.unit()), least) / 4.0
}

fn framed<'a>(
    context: &Context<'a>,
    roles: &'a [Role],
) -> impl Iterator<Item = (&'a Track, &'a Role)> + use<'a> {
    context
        .tracks()
        .iter()
        .zip(roles)
        .filter(|(track, role)| role.is_framed() && track.is_present())
}

/// Of the framed subjects who have a `value`: a split screen's player, then the one who counts most,
/// then the lowest id. A mean would point nowhere when two point opposite ways.
pub(super) fn foremost<'a, T>(
    context: &Context<'a>,
    roles: &'a [Role],
    value: impl Fn(&Subject) -> Option<T>,
) -> Option<(&'a Track, T)> {
    let split = context.config.split.as_ref();
    let is_player = |track: &Track| split.is_some_and(|it| it.players.matches(&track.subject));
    let order = |(a, a_role): (&Track, &Role), (b, b_role): (&Track, &Role)| -> Ordering {
        (is_player(a).cmp(&is_player(b)))
            .then(a_role.importance().total_cmp(&b_role.importance()))
            .then(b.subject.id.cmp(&a.subject.id))
    };
    let valued = framed(context, roles).filter_map(|it| Some((it, value(&it.0.subject)?)));
    valued.max_by(|a, b| order(a.0, b.0)).map(|((track, _), value)| (track, value))
}

fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Number(number) if !number.is_nan() => Some(*number != 0.0),
        _ => None,
    }
}

fn side(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) if number.is_finite() => Some(*number),
        Value::Text(text) if *text == "left" => Some(-1.0),
        Value::Text(text) if *text == "right" => Some(1.0),
        _ => None,
    }
}
