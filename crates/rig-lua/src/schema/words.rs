//! The keys' values that are one of a few strings.

use rig_core::{
    Aim, Axes, BetweenZones, Clock, Ease, Layout, Needs, Oversize, Smooth, Teleport, YAxis, Zoom,
};

/// `name` is its type in the annotations, and `noun` what errors call one.
pub(crate) struct WordSet {
    pub name: &'static str,
    pub noun: &'static str,
    /// Each word and its help.
    pub words: &'static [(&'static str, &'static str)],
}

pub(crate) trait Word: Copy + 'static {
    const SET: &'static WordSet;
    /// What each word stands for, in the same order.
    const VALUES: &'static [Self];
}

/// How a setting with a `by` starts. The first word is the default.
pub(crate) type Method<T> = fn() -> T;

macro_rules! words {
    ($($kind:ty: $name:literal $noun:literal {$(#[doc = $help:literal] $word:literal => $value:expr,)+})*) => {
        $(impl Word for $kind {
            const SET: &'static WordSet =
                &WordSet { name: concat!("rig.", $name), noun: $noun, words: &[$(($word, $help)),+] };
            const VALUES: &'static [Self] = &[$($value),+];
        })*

        pub(crate) const ALL: &[&WordSet] = &[$(<$kind>::SET),*];
    };
}

words! {
    YAxis: "YAxis" "direction" {
        /// y grows towards the top of the screen.
        "up" => YAxis::Up,
        /// y grows towards the bottom, as in level editors.
        "down" => YAxis::Down,
    }
    Oversize: "Oversize" "rule" {
        /// The view shrinks until it fits.
        "shrink" => Oversize::Shrink,
        /// It keeps its size, and shows what lies beyond.
        "center" => Oversize::Center,
    }
    Teleport: "Teleport" "rule" {
        /// The view goes with them on that frame, and they keep their place on screen.
        "carry" => Teleport::Carry,
        /// It cuts to its goal.
        "cut" => Teleport::Cut,
        /// It travels there.
        "glide" => Teleport::Glide,
    }
    BetweenZones: "BetweenZones" "rule" {
        /// The base shot returns.
        "base" => BetweenZones::Base,
        /// The last zone's shot stays.
        "hold" => BetweenZones::Hold,
    }
    Clock: "Clock" "clock" {
        /// Hit-stop and slow motion leave it moving.
        "real" => Clock::Real,
        /// Hit-stop freezes it, and slow motion slows it.
        "game" => Clock::Game,
    }
    Axes: "LookAxes" "axes" {
        /// The world's, however the view is turned.
        "world" => Axes::World,
        /// The screen's, which turn with the view.
        "screen" => Axes::Screen,
    }
    Needs: "Needs" "rule" {
        /// One watched subject inside is enough.
        "any" => Needs::Any,
        /// Every watched subject must be inside.
        "all" => Needs::All,
    }
    Layout: "Layout" "layout" {
        /// One view while the players can share one, and parted between them when they cannot.
        "dynamic" => Layout::Dynamic,
        /// Side by side.
        "columns" => Layout::Columns,
        /// One above another.
        "rows" => Layout::Rows,
        /// Two side by side, three as one above two, four in quarters.
        "grid" => Layout::Grid,
    }
    Ease: "Ease" "ease" {
        /// A steady pace.
        "linear" => Ease::Linear,
        /// Slow at the start.
        "in" => Ease::In,
        /// Slow at the end.
        "out" => Ease::Out,
        /// Slow at both ends.
        "in_out" => Ease::InOut,
        /// Draws back before it sets off.
        "in_back" => Ease::InBack,
        /// Overshoots, and comes back.
        "out_back" => Ease::OutBack,
        /// Draws back, and overshoots.
        "in_out_back" => Ease::InOutBack,
    }
    Method<Aim>: "AimBy" "method" {
        /// The middle of the padded box around the subjects.
        "box" => Aim::boxed,
        /// Their mean position, by weight.
        "mean" => Aim::mean,
        /// A mean that favours those with the most `progress`.
        "rank" => Aim::rank,
        /// The middle of the zone that selected the shot.
        "zone" => Aim::zone,
    }
    Method<Zoom>: "ZoomBy" "method" {
        /// Shows the padded box around the aim.
        "fit" => Zoom::fit,
        /// Out while anyone is near the edge, in while all are near the middle.
        "triggers" => Zoom::triggers,
        /// Shows all of the zone that selected the shot.
        "zone" => Zoom::zone,
        /// Shows all of a cell of the shot's grid.
        "cell" => Zoom::cell,
    }
    Method<Smooth>: "SmoothBy" "method" {
        /// Starts and stops gently.
        "spring" => Smooth::spring,
        /// Starts at full speed.
        "lerp" => Smooth::lerp,
        /// The mean of the goal over a window. It arrives exactly.
        "average" => Smooth::average,
    }
}
