//! The capacity ramps as one SVG: how much later presses arrive as rooms are added.

use crate::capacity::{ALLOWANCE_MS, Ramp};

const LEFT: f64 = 56.0;
const RIGHT: f64 = 700.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 300.0;
/// Readings above this are drawn at the top edge.
const MOST_MS: f64 = 40.0;
const COLOURS: [&str; 2] = ["#b3541e", "#0b6e69"];

pub fn draw(ramps: &[&Ramp]) -> String {
    let most_rooms = ramps
        .iter()
        .flat_map(|it| &it.steps)
        .map(|it| it.rooms)
        .max()
        .unwrap_or(1)
        .next_multiple_of(500);
    let x = |rooms: usize| LEFT + (RIGHT - LEFT) * rooms as f64 / most_rooms as f64;
    let y = |ms: f64| BOTTOM - (BOTTOM - TOP) * ms.clamp(0.0, MOST_MS) / MOST_MS;
    let text = |x: f64, y: f64, anchor: &str, colour: &str, words: &str| {
        format!(
            r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#
        )
    };
    let title = "Added p99 delay from a press to the opponent, in ms, by rooms on one core";
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 730 336" font-family="sans-serif" font-size="13">"#.into(),
        format!(r##"<title>{title}</title><rect width="730" height="336" fill="#fff"/>"##),
        text(LEFT, 24.0, "start", "#222", title),
    ];
    for ms in (0..=MOST_MS as u32).step_by(10).map(f64::from) {
        let style = if ms == ALLOWANCE_MS {
            r##"stroke="#222" stroke-dasharray="5 4""##
        } else {
            r##"stroke="#ddd""##
        };
        parts.push(format!(r#"<path d="M{LEFT} {:.0}H{RIGHT}" {style}/>"#, y(ms)));
        let label = if ms == MOST_MS { format!("{ms}+") } else { ms.to_string() };
        parts.push(text(LEFT - 8.0, y(ms) + 4.0, "end", "#555", &label));
    }
    let ticks = (0..=most_rooms).step_by(500);
    parts.extend(
        ticks.map(|rooms| text(x(rooms), BOTTOM + 20.0, "middle", "#555", &rooms.to_string())),
    );
    for (ramp, colour) in ramps.iter().zip(COLOURS) {
        let unloaded = ramp.unloaded.delay_p99_ms.unwrap_or(0.0);
        let points = ramp
            .steps
            .iter()
            .map(|it| (x(it.rooms), y(it.delay_p99_ms.map_or(MOST_MS, |ms| ms - unloaded))));
        let line: Vec<String> = points.clone().map(|(x, y)| format!("{x:.0},{y:.0}")).collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            line.join(" ")
        ));
        parts.extend(
            points.map(|(x, y)| {
                format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="3" fill="{colour}"/>"#)
            }),
        );
        let at = x(ramp.capacity);
        let label = format!("{}: {} rooms", ramp.peer, ramp.capacity);
        let (at, rise, anchor) =
            if at < RIGHT / 2.0 { (at + 40.0, 32.0, "start") } else { (at - 8.0, 8.0, "end") };
        parts.push(text(at, y(ALLOWANCE_MS) - rise, anchor, colour, &label));
    }
    parts.join("\n") + "\n</svg>\n"
}
