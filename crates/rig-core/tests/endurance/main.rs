//! The solver in long service: many frames, an old clock, a far place, and no garbage.

mod allocations;
mod far;
mod soak;
mod week;

// The random shows of the property tests, of which only the drawing is used here.
#[path = "../core/promises/aspects.rs"]
mod aspects;
#[path = "../core/promises/cinema.rs"]
mod cinema;
#[allow(dead_code)]
#[path = "../core/promises/draw.rs"]
mod draw;
#[allow(dead_code)]
#[path = "../core/promises/show.rs"]
mod show;
#[path = "../core/promises/steering.rs"]
mod steering;
#[path = "../core/promises/technique.rs"]
mod technique;
#[path = "../core/promises/unsteady.rs"]
mod unsteady;

const DT: f64 = 1.0 / 60.0;
