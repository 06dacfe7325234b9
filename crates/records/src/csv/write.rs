//! Writes a record as a table.

use tengen_rules::gomoku::Opening;
use tengen_rules::{Color, Move, Point};

use crate::opening::{protocol_name, write_choice};
use crate::record::Record;

/// The record must have no setup stones. No text of a user's is written, so no cell can be taken
/// for a formula.
pub fn write(record: &Record) -> String {
    let protocol = record.rules.protocol();
    let mut table = "move,color,x,y".to_owned();
    if protocol.is_some() {
        table += ",protocol,given,choices";
    }
    table += "\r\n";
    for (number, (color, played)) in (1..).zip(record.turns()) {
        let color = if color == Color::Black { 'B' } else { 'W' };
        table += &match played {
            Move::Place(Point { x, y }) => format!("{number},{color},{x},{y}"),
            Move::Pass => format!("{number},{color},pass,pass"),
        };
        if let Some(protocol) = protocol {
            table += &opening_cells(record, protocol, number);
        }
        table += "\r\n";
    }
    table
}

/// No cell holds a separator, so a program that splits rows at commas needs no quoting rules.
fn opening_cells(record: &Record, protocol: Opening, number: usize) -> String {
    let choices: Vec<_> = record
        .choices_at(number)
        .filter_map(|choice| write_choice(choice, |Point { x, y }| format!("{x}/{y}")))
        .collect();
    let choices = choices.join(" ");
    match number {
        1 => format!(",{},{},{choices}", protocol_name(protocol), record.given),
        _ => format!(",,,{choices}"),
    }
}
