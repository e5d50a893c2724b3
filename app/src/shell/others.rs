//! Under a C program, what the other benches for C say of it. A click takes it there.

use super::route;
use crate::benches::Headline;
use crate::frame::use_words;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use stepcheck_protocol::link::Scene;
use yew::prelude::*;

/// They start once the bench on show has had its answer for this long, so never during typing.
const PAUSE_MILLISECONDS: u32 = 500;

#[derive(Properties, PartialEq)]
pub struct OthersProps {
    pub scene: Rc<Scene>,
    /// Whether the bench on show has finished its own work.
    pub is_idle: bool,
}

#[component]
pub fn Others(OthersProps { scene, is_idle }: &OthersProps) -> Html {
    let (words, program) = (use_words(), scene.program().ok());
    let others = || route::C_BENCHES.into_iter().filter(|&bench| bench != scene.bench);
    // The program that they were last given, and what each of them would open it with.
    let given = use_state(|| None);
    let is_given = given.as_ref().is_some_and(|(old, _): &(_, Vec<_>)| *old == program);
    let (setter, now, benches) = (given.setter(), scene.clone(), others().collect::<Vec<_>>());
    use_effect_with((program.clone(), *is_idle, is_given), move |(program, is_idle, is_given)| {
        let program = program.clone();
        if !is_given {
            setter.set(None);
        }
        let start = move || {
            let opening = |bench| Rc::new(route::opening(bench, Some(&now)).0);
            setter.set(Some((program, benches.into_iter().map(opening).collect())));
        };
        let timer = (*is_idle && !is_given).then(|| Timeout::new(PAUSE_MILLISECONDS, start));
        move || drop(timer)
    });
    let scenes = given.as_ref().filter(|_| is_given).map_or(&[][..], |(_, scenes)| scenes);
    html! {
        <nav class="others" aria-label={words.say("others")}>
            for (at, bench) in others().enumerate() { <Headline {bench} scene={scenes.get(at).cloned()} /> }
        </nav>
    }
}
