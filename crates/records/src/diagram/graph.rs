//! A review's graph: who was winning, move by move.

use crate::drawing::{At, Drawing, Ink, Label, Outline, text_width};

const SIZE: At = (800.0, 310.0);
const LEFT: f32 = 58.0;
const RIGHT: f32 = 776.0;
const TOP: f32 = 62.0;
const BOTTOM: f32 = 262.0;
const TITLE: &str = "Black's chance of winning";
const FIGURES: f32 = 10.0;

/// An SVG of Black's win probability after each number of moves, from none. Each of
/// `marked_plies` that the graph reaches gets a dot and its number.
pub fn win_graph(black_win_probability_by_ply: &[f32], marked_plies: &[usize]) -> String {
    let last_ply = black_win_probability_by_ply.len().saturating_sub(1);
    let x = |ply: usize| LEFT + (RIGHT - LEFT) * ply as f32 / last_ply.max(1) as f32;
    let probabilities = black_win_probability_by_ply.iter().enumerate();
    let curve: Vec<At> = probabilities
        .map(|(ply, &chance)| (x(ply), y(chance)))
        .collect();

    let mut drawing = Drawing::new(SIZE.0, SIZE.1, TITLE);
    let frame = Outline::rectangle((LEFT, TOP), (RIGHT - LEFT, BOTTOM - TOP), 0.0);
    drawing.fill(frame.clone(), Ink::WHITE);
    let floor = [(x(last_ply), BOTTOM), (LEFT, BOTTOM)];
    drawing.fill(
        Outline::through(curve.iter().copied().chain(floor)),
        Ink(0x45454b),
    );

    for percent in [0_u8, 25, 50, 75, 100] {
        let y = y(f32::from(percent) / 100.0);
        drawing.line(
            (LEFT, y),
            (RIGHT, y),
            Ink(0x9a9a9a),
            if percent == 50 { 1.2 } else { 0.4 },
        );
        let text = format!("{percent}%");
        write(
            &mut drawing,
            &text,
            (LEFT - 9.0 - text_width(&text, FIGURES) / 2.0, y),
            Ink::GREY,
        );
    }
    for ply in (0..=last_ply).step_by(tick_step(last_ply)) {
        drawing.line((x(ply), BOTTOM), (x(ply), BOTTOM + 4.0), Ink::GREY, 1.0);
        write(
            &mut drawing,
            &ply.to_string(),
            (x(ply), BOTTOM + 15.0),
            Ink::GREY,
        );
    }
    drawing.stroke(Outline::through(curve.iter().copied()), Ink::BLACK, 1.8);
    drawing.stroke(frame, Ink::GREY, 1.0);
    mark(&mut drawing, &curve, marked_plies);

    let middle = (LEFT + RIGHT) / 2.0;
    write(&mut drawing, "Move", (middle, BOTTOM + 33.0), Ink::GREY);
    drawing.label(Label {
        text: TITLE,
        at: (middle, 22.0),
        height: 13.0,
        ink: Ink::BLACK,
    });
    drawing.svg()
}

fn y(chance: f32) -> f32 {
    let chance = if chance.is_nan() {
        0.5
    } else {
        chance.clamp(0.0, 1.0)
    };
    BOTTOM - (BOTTOM - TOP) * chance
}

/// The least of 1, 2, 5, 10, 20 and so on that leaves about a dozen ticks at most.
fn tick_step(last_ply: usize) -> usize {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    steps.find(|step| last_ply / step <= 12).unwrap_or(last_ply)
}

fn mark(drawing: &mut Drawing, curve: &[At], marked_plies: &[usize]) {
    let mut free_from = 0.0;
    for (ply, &(x, y)) in curve
        .iter()
        .enumerate()
        .filter(|(ply, _)| marked_plies.contains(ply))
    {
        // A number that would run into the one before it is left out; its dot is not.
        let text = ply.to_string();
        let reach = text_width(&text, FIGURES) / 2.0 + 3.0;
        if x - reach >= free_from {
            free_from = x + reach;
            drawing.line((x, TOP - 3.0), (x, y), Ink::RED, 0.8);
            write(drawing, &text, (x, TOP - 13.0), Ink::RED);
        }
        drawing.disc((x, y), 6.0, Ink::WHITE);
        drawing.disc((x, y), 4.5, Ink::RED);
    }
}

fn write(drawing: &mut Drawing, text: &str, at: At, ink: Ink) {
    drawing.label(Label {
        text,
        at,
        height: FIGURES,
        ink,
    });
}
