//! Sentences in which `code` is set as code and terms of art explain themselves.

use super::{Language, use_words};
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ProseProps {
    pub text: AttrValue,
}

#[component]
pub fn Prose(ProseProps { text }: &ProseProps) -> Html {
    let terms = use_context::<Language>().expect("the shell provides the language").terms;
    set(text, &terms)
}

/// As [`Prose`], but with no terms of art, which cannot stand inside a link.
pub fn code_only(text: &str) -> Html {
    set(text, &[])
}

fn set(text: &str, terms: &[(String, String)]) -> Html {
    let pieces = pieces(text, terms).into_iter().map(|piece| match piece {
        Piece::Plain(text) => Html::from(text),
        Piece::Code(text) => html! { <code>{ text }</code> },
        Piece::Term { id, text } => html! { <Term id={id.to_owned()}>{ text }</Term> },
    });
    pieces.collect()
}

#[derive(Debug, PartialEq)]
enum Piece<'a> {
    Plain(&'a str),
    Code(&'a str),
    Term { id: &'a str, text: &'a str },
}

fn pieces<'a>(text: &'a str, terms: &'a [(String, String)]) -> Vec<Piece<'a>> {
    // An odd backtick is part of the user's text, not markup.
    if text.matches('`').count() % 2 == 1 {
        return vec![Piece::Plain(text)];
    }
    let mut unused: Vec<_> = terms.iter().collect();
    let mut pieces = Vec::new();
    for (index, mut rest) in text.split('`').enumerate() {
        if index % 2 == 1 {
            pieces.push(Piece::Code(rest));
            continue;
        }
        while let Some((start, which)) = unused
            .iter()
            .enumerate()
            .filter_map(|(which, (_, name))| Some((find_word(rest, name)?, which)))
            .min()
        {
            let (id, name) = unused.remove(which);
            let end = start + name.len();
            pieces.extend([
                Piece::Plain(&rest[..start]),
                Piece::Term { id, text: &rest[start..end] },
            ]);
            rest = &rest[end..];
        }
        pieces.push(Piece::Plain(rest));
    }
    pieces
}

/// Where `name` first stands as a whole word, in any case. Chinese has no word boundaries.
fn find_word(text: &str, name: &str) -> Option<usize> {
    let (text, name) = (text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let joins = |neighbour: char| {
        name.is_ascii() && (neighbour.is_ascii_alphanumeric() || neighbour == '-')
    };
    let mut starts = text.match_indices(&name).map(|(start, _)| start);
    starts.find(|&start| {
        !text[..start].ends_with(joins) && !text[start + name.len()..].starts_with(joins)
    })
}

#[derive(Properties, PartialEq)]
pub struct TermProps {
    pub id: AttrValue,
    pub children: Html,
}

/// A term of art, which shows its meaning on hover, focus or tap.
#[component]
pub fn Term(TermProps { id, children }: &TermProps) -> Html {
    let words = use_words();
    let (node, place) = (use_node_ref(), use_state(|| None));
    let meaning = words.say(&format!("term-{id}-means"));
    let show = {
        let (node, place) = (node.clone(), place.setter());
        Callback::from(move |()| place.set(node.cast::<Element>().map(|term| tip_style(&term))))
    };
    let hide = {
        let place = place.setter();
        Callback::from(move |()| place.set(None))
    };
    let tip = (*place).clone().map(|style| {
        let tip =
            html! { <div class="tip" role="tooltip" {style}>{ meaning.replace('`', "") }</div> };
        create_portal(tip, gloo_utils::body().into())
    });
    html! {
        <span ref={node} class="term" tabindex="0" aria-description={meaning}
            onmouseenter={show.reform(drop)} onfocus={show.reform(drop)}
            onmouseleave={hide.reform(drop)} onblur={hide.reform(drop)}>
            { children.clone() }{ tip }
        </span>
    }
}

fn tip_style(term: &Element) -> String {
    let rect = term.get_bounding_client_rect();
    let above = rect.top() > f64::from(gloo_utils::document_element().client_height()) / 2.0;
    let (top, shift) = if above { (rect.top() - 6.0, "-100%") } else { (rect.bottom() + 6.0, "0") };
    format!("--left: {}px; top: {top}px; translate: 0 {shift}", rect.left())
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, pieces};

    #[test]
    fn a_term_is_marked_once_as_a_whole_word_and_never_in_code() {
        let terms = [("ko".to_owned(), "ko".to_owned())];
        let expected =
            [Plain("komi "), Code("ko"), Plain(": "), Term { id: "ko", text: "Ko" }, Plain(", ko")];
        assert_eq!(pieces("komi `ko`: Ko, ko", &terms), expected);
        assert_eq!(pieces("stray ` here", &terms), [Plain("stray ` here")]);
    }
}
