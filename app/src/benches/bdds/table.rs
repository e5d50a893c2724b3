//! The truth table. The row under the pointer lights its path in every diagram.

use crate::frame::use_words;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TableProps {
    pub variables: Vec<String>,
    pub columns: Vec<(String, Vec<bool>)>,
    /// The assignment whose row is lit.
    pub bits: Option<Vec<bool>>,
    pub lit_group: Option<u32>,
    pub on_row: Callback<Option<Vec<bool>>>,
}

#[component]
pub fn TruthTable(props: &TableProps) -> Html {
    let words = use_words();
    let width = props.variables.len();
    let lit =
        |variable: usize| classes!((props.lit_group == Some(variable as u32)).then_some("hover"));
    let row = |row: usize| {
        let bits: Vec<bool> = (0..width).rev().map(|bit| row >> bit & 1 == 1).collect();
        let chosen = Some(bits.clone());
        let choose = props.on_row.reform(move |()| chosen.clone());
        html! {
            <tr class={classes!((props.bits.as_ref() == Some(&bits)).then_some("current"))} tabindex="0"
                onmouseenter={choose.reform(drop)} onfocus={choose.reform(drop)}
                onmouseleave={props.on_row.reform(|_| None)} onblur={props.on_row.reform(|_| None)}>
                for (variable, &bit) in bits.iter().enumerate() { <td class={lit(variable)}>{ u8::from(bit) }</td> }
                for value in props.columns.iter().filter_map(|(_, column)| column.get(row)) {
                    <td class={classes!("value", value.then_some("one"))}>{ u8::from(*value) }</td>
                }
            </tr>
        }
    };
    html! {
        <table class="truth-table" aria-label={words.say("bdds-table")}>
            <thead><tr>
                for (variable, name) in props.variables.iter().enumerate() { <th class={lit(variable)}>{ name }</th> }
                for (title, _) in &props.columns { <th class="value">{ title }</th> }
            </tr></thead>
            <tbody>{ for (0..1 << width).map(row) }</tbody>
        </table>
    }
}
