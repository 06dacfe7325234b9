//! Lines and curves, to be filled or stroked.

/// Pixels from the top left.
pub type At = (f32, f32);

#[derive(Clone, Copy)]
pub(super) enum Step {
    Move(At),
    Line(At),
    /// A quadratic curve: its control point, then its end.
    Curve(At, At),
}

#[derive(Clone, Default)]
pub struct Outline(pub(super) Vec<Step>);

impl Outline {
    /// Straight lines from each point to the next.
    pub fn through(points: impl IntoIterator<Item = At>) -> Outline {
        let step = |(index, at)| {
            if index == 0 {
                Step::Move(at)
            } else {
                Step::Line(at)
            }
        };
        Outline(points.into_iter().enumerate().map(step).collect())
    }

    /// A rectangle from its top left, with corners of that radius.
    pub fn rectangle((left, top): At, (width, height): At, radius: f32) -> Outline {
        let (right, bottom) = (left + width, top + height);
        Outline(vec![
            Step::Move((left + radius, top)),
            Step::Line((right - radius, top)),
            Step::Curve((right, top), (right, top + radius)),
            Step::Line((right, bottom - radius)),
            Step::Curve((right, bottom), (right - radius, bottom)),
            Step::Line((left + radius, bottom)),
            Step::Curve((left, bottom), (left, bottom - radius)),
            Step::Line((left, top + radius)),
            Step::Curve((left, top), (left + radius, top)),
        ])
    }

    /// The same shape, scaled and with its origin moved to `origin`.
    pub(super) fn placed(&self, origin: At, scale: f32) -> Outline {
        let place = |(x, y): At| (origin.0 + scale * x, origin.1 + scale * y);
        let steps = self.0.iter().map(|&step| match step {
            Step::Move(to) => Step::Move(place(to)),
            Step::Line(to) => Step::Line(place(to)),
            Step::Curve(control, to) => Step::Curve(place(control), place(to)),
        });
        Outline(steps.collect())
    }

    /// Reads an SVG path, then scales it and moves its origin to `origin`. The path may use only
    /// `M`, `L` and `Q`, and must repeat the letter for each step.
    pub fn from_svg(path: &str, origin: At, scale: f32) -> Outline {
        let mut steps = Vec::new();
        for (offset, letter) in path.match_indices(['M', 'L', 'Q']) {
            let numbers = path[offset + 1..].split(['M', 'L', 'Q']).take(1);
            let mut numbers = numbers
                .flat_map(str::split_whitespace)
                .flat_map(str::parse::<f32>);
            let mut point = || numbers.next().zip(numbers.next());
            steps.extend(match letter {
                "M" => point().map(Step::Move),
                "L" => point().map(Step::Line),
                _ => point()
                    .zip(point())
                    .map(|(control, end)| Step::Curve(control, end)),
            });
        }
        Outline(steps).placed(origin, scale)
    }
}
