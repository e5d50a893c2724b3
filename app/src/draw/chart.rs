//! A line chart of a few series over the same steps.

use super::canvas::use_room;
use super::geometry::LINE_HEIGHT;
use super::{Canvas, Point, Size, text_width};
use yew::prelude::*;

const MAX_DOTS: usize = 60;

#[derive(Clone, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Properties, PartialEq)]
pub struct ChartProps {
    pub label: AttrValue,
    /// Up to four, told apart by dashes as well as by colour.
    pub series: Vec<Series>,
    /// The step on show. Later values are left out, and the axes do not move.
    #[prop_or_default]
    pub current: Option<usize>,
    #[prop_or_default]
    pub logarithmic: bool,
    /// Names for the steps, which are otherwise numbered from 0.
    #[prop_or_default]
    pub names: Vec<String>,
}

#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let node = use_node_ref();
    let (room, type_scale) = use_room(&node);
    let size = Size {
        width: (room.width / type_scale - 2.0).max(160.0),
        height: (room.height / type_scale - 2.0).max(90.0),
    };
    let lift = |value: f64| if props.logarithmic { value.max(1.0).log10() } else { value };
    let values =
        props.series.iter().flat_map(|series| &series.values).filter(|value| value.is_finite());
    let (low, high) = values
        .fold((0.0, 1.0), |(low, high), &value| (lift(value).min(low), lift(value).max(high)));
    let ticks = ticks(low, high, (size.height / 48.0).clamp(1.0, 5.0));
    let tick_name = |tick: f64| short(if props.logarithmic { 10f64.powf(tick) } else { tick });
    let left = ticks.iter().map(|&tick| text_width(&tick_name(tick))).fold(0.0, f64::max) + 12.0;
    // Each series' key follows the one before, or starts a new line.
    let mut next = Point { x: left, y: 11.0 };
    let key = |series: &Series| {
        let width = text_width(&series.name) + 32.0;
        if next.x > left && next.x + width > size.width + 8.0 {
            next = Point { x: left, y: next.y + LINE_HEIGHT };
        }
        next.x += width;
        Point { x: next.x - width, ..next }
    };
    let keys: Vec<Point> = props.series.iter().map(key).collect();
    let (right, top, bottom) = (size.width - 20.0, next.y + LINE_HEIGHT, size.height - 22.0);
    let last =
        props.series.iter().map(|series| series.values.len()).max().unwrap_or(0).saturating_sub(1);
    let x = |step: usize| left + (right - left) * step as f64 / last.max(1) as f64;
    let y = |lifted: f64| {
        bottom - (bottom - top) * (lifted - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0])
    };
    let shown = props.current.unwrap_or(last).min(last);

    let series = props.series.iter().enumerate().map(|(index, series)| {
        let points: Vec<_> = series
            .values
            .iter()
            .take(shown + 1)
            .enumerate()
            .filter(|(_, value)| value.is_finite())
            .map(|(step, &value)| (x(step), y(lift(value))))
            .collect();
        let line: String = points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let dots = points.iter().skip(if last > MAX_DOTS { shown } else { 0 });
        let Point { x: key, y: line_y } = keys[index];
        html! {
            <g class={format!("series series-{index}")}>
                <polyline points={line} />
                for (x, y) in dots { <circle cx={x.to_string()} cy={y.to_string()} r="2.8" /> }
                <polyline points={format!("{key},{line_y} {},{line_y}", key + 18.0)} />
                <text x={(key + 23.0).to_string()} y={(line_y + 4.0).to_string()}>{ &series.name }</text>
            </g>
        }
    });
    let step_name =
        |step: usize| props.names.get(step).cloned().unwrap_or_else(|| step.to_string());
    let stride =
        ((text_width(&step_name(last)) + 10.0) * last as f64 / (right - left)) as usize + 1;
    html! {
        <div class="chart" ref={node}>
            <Canvas label={&props.label} {size}>
                <g class="axes">
                    for &tick in &ticks {
                        <path d={format!("M{left} {:.1}H{right}", y(tick))} />
                        <text x={(left - 6.0).to_string()} y={(y(tick) + 4.0).to_string()} text-anchor="end">{ tick_name(tick) }</text>
                    }
                    for step in (0..=last).step_by(stride) {
                        <text x={x(step).to_string()} y={(bottom + 16.0).to_string()} text-anchor="middle">{ step_name(step) }</text>
                    }
                    if props.current.is_some() { <path class="now" d={format!("M{:.1} {top}V{bottom}", x(shown))} /> }
                </g>
                { for series }
            </Canvas>
        </div>
    }
}

/// About `wanted` round whole numbers that span `low..=high`.
fn ticks(low: f64, high: f64, wanted: f64) -> Vec<f64> {
    let rough = ((high - low) / wanted).max(1.0);
    let power = 10f64.powf(rough.log10().floor());
    let gap = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&gap| gap >= rough)
        .unwrap_or(10.0 * power);
    ((low / gap).floor() as i32..=(high / gap).ceil() as i32)
        .map(|tick| f64::from(tick) * gap)
        .collect()
}

fn short(value: f64) -> String {
    match value.abs() {
        1e9.. => format!("{value:.0e}"),
        1e6.. => format!("{}M", (value / 1e5).round() / 10.0),
        1e3.. => format!("{}k", (value / 1e2).round() / 10.0),
        _ => value.round().to_string(),
    }
}

#[test]
fn ticks_are_round_and_span_the_values() {
    assert_eq!(ticks(0.0, 5478.0, 3.0), [0.0, 2000.0, 4000.0, 6000.0]);
    assert_eq!(ticks(-3.0, 1.0, 2.0), [-4.0, -2.0, 0.0, 2.0]);
}
