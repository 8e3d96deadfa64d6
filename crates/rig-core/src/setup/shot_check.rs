//! What a shot's settings must meet.

use super::{HeadingBy, Param, Range, Shot, ZoomBy};
use crate::{Error, Rect};

impl Shot {
    /// Checks everything but the names in it, which only a whole setup can.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let param = |param| self.params.get(param);
        if let (Some(ZoomBy::Height), Some(height)) = (self.zoom, param(Param::MinHeight)) {
            Range::AboveZero.check("zoom.height", height)?;
        }
        self.params.check()?;
        if let Some(HeadingBy::Data { course_speed: Some(speed), .. }) = self.heading {
            Range::AboveZero.check("rotation.course_speed", speed)?;
        }
        self.smooth.map_or(Ok(()), |by| by.check(&self.params))?;
        let bounds = [Param::BoundsMinX, Param::BoundsMaxX, Param::BoundsMinY, Param::BoundsMaxY];
        if let [Some(left), Some(right), Some(low), Some(high)] = bounds.map(param) {
            Range::check_rect("bounds", Rect::new(left..right, low..high))?;
        }
        for (index, point) in self.points.iter().flat_map(|points| points.iter()).enumerate() {
            point.check().map_err(|error| error.under(format_args!("points[{}]", index + 1)))?;
        }
        for (index, attractor) in self.attractors.iter().flat_map(|all| all.iter()).enumerate() {
            attractor
                .check()
                .map_err(|error| error.under(format_args!("attractors[{}]", index + 1)))?;
        }
        match self.rail.as_deref() {
            Some([_]) => return Err(Error::expected("rail", "two or more points", "one")),
            rail => rail
                .unwrap_or_default()
                .iter()
                .try_for_each(|point| Range::check_point("rail", *point))?,
        }
        self.blend.map_or(Ok(()), |blend| blend.check("blend"))
    }
}
