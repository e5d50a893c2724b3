//! The benches. Each is a function of its request and view, and owns neither.

mod bdds;
mod bugs;
mod games;
mod headline;
mod loops;
mod models;
mod proofs;
mod run;
mod sat;

pub use games::Position;
pub use headline::Headline;
pub use sat::ConflictShown;

use std::rc::Rc;
use stepcheck_protocol::link::{self, LinkError, Scene, View};
use stepcheck_protocol::{self as protocol, Analysis, Decoded, Encoding, Kind, c};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct BenchProps<A: Analysis> {
    pub request: Rc<A::Request>,
    pub view: View,
    /// A new request goes back to the first step of the stage.
    pub on_request: Callback<A::Request>,
    pub on_view: Callback<View>,
}

impl<A: Analysis> BenchProps<A> {
    /// A callback that changes one thing in the request.
    pub fn edit<T: 'static>(&self, change: impl Fn(&mut A::Request, T) + 'static) -> Callback<T> {
        let request = self.request.clone();
        self.on_request.reform(move |value| {
            let mut request = (*request).clone();
            change(&mut request, value);
            request
        })
    }

    /// The editor's `encoding`, for a request with a C program in it.
    pub fn encoding(
        &self,
        program: fn(&mut A::Request) -> &mut c::Program,
        now: Encoding,
    ) -> (Encoding, Callback<Decoded>) {
        let adopt = move |request: &mut A::Request, Decoded { text, encoding }| {
            let program = program(request);
            (program.source, program.encoding) = (text, encoding);
        };
        (now, self.edit(adopt))
    }

    /// A click handler that goes to a step.
    pub fn go_to(&self, stage: &'static str, step: usize) -> Callback<MouseEvent> {
        self.on_step(stage).reform(move |_| step)
    }

    /// Goes to the step of a stage that it is given.
    pub fn on_step(&self, stage: &'static str) -> Callback<usize> {
        let view = self.view.clone();
        self.on_view.reform(move |step| view.at(stage, step))
    }
}

#[derive(Properties, Clone, PartialEq)]
pub struct SceneProps {
    pub scene: Rc<Scene>,
    pub on_scene: Callback<Scene>,
}

/// Whichever bench the scene is for.
#[component]
pub fn AnyBench(props: &SceneProps) -> Html {
    let props = props.clone();
    match props.scene.bench {
        Kind::Loops => html! { <Typed<protocol::loops::Loops, loops::Bench> ..props /> },
        Kind::Bugs => html! { <Typed<protocol::bugs::Bugs, bugs::Bench> ..props /> },
        Kind::Proofs => html! { <Typed<protocol::proofs::Proofs, proofs::Bench> ..props /> },
        Kind::Run => html! { <Typed<protocol::run::Run, run::Bench> ..props /> },
        Kind::Games => html! { <Typed<protocol::games::Games, games::Bench> ..props /> },
        Kind::Models => html! { <Typed<protocol::models::Models, models::Bench> ..props /> },
        Kind::Bdds => html! { <Typed<protocol::bdds::Bdds, bdds::Bench> ..props /> },
        Kind::Sat => html! { <Typed<protocol::sat::Sat, sat::Bench> ..props /> },
    }
}

/// The scene with every option spelt out, if its request can be read.
pub fn checked(scene: Scene) -> Result<Scene, LinkError> {
    fn spell_out<A: Analysis>(scene: Scene) -> Result<Scene, LinkError> {
        if let Some(pinned) = &scene.view.pinned {
            <A::Request as serde::Deserialize>::deserialize(&**pinned)?;
        }
        Ok(Scene { request: Scene::of::<A>(&scene.request::<A>()?).request, ..scene })
    }
    match scene.bench {
        Kind::Loops => spell_out::<protocol::loops::Loops>(scene),
        Kind::Bugs => spell_out::<protocol::bugs::Bugs>(scene),
        Kind::Proofs => spell_out::<protocol::proofs::Proofs>(scene),
        Kind::Run => spell_out::<protocol::run::Run>(scene),
        Kind::Games => spell_out::<protocol::games::Games>(scene),
        Kind::Models => spell_out::<protocol::models::Models>(scene),
        Kind::Bdds => spell_out::<protocol::bdds::Bdds>(scene),
        Kind::Sat => spell_out::<protocol::sat::Sat>(scene),
    }
}

#[component]
fn Typed<A: Analysis, B: BaseComponent<Properties = BenchProps<A>>>(props: &SceneProps) -> Html {
    let SceneProps { scene, on_scene } = props;
    let request = use_memo(scene.request.clone(), |_| scene.request::<A>().unwrap_or_default());
    // A bench may change its request and then its view in one go.
    let latest = use_mut_ref(|| scene.clone());
    latest.replace(scene.clone());
    let change = |apply: fn(&mut Scene, Scene)| {
        let latest = latest.clone();
        on_scene.reform(move |new: Scene| {
            let mut scene = Scene::clone(&latest.borrow());
            apply(&mut scene, new);
            latest.replace(Rc::new(scene.clone()));
            scene
        })
    };
    let on_request = change(|scene, new| {
        if scene.request != new.request {
            (scene.request, scene.view.step) = (new.request, 0);
        }
    });
    let on_view = change(|scene, new| scene.view = new.view);
    html! {
        <B {request} view={scene.view.clone()} on_request={on_request.reform(|request| Scene::of::<A>(&request))}
            on_view={on_view.reform(|view| Scene { bench: A::KIND, request: serde_json::Value::Null, view })} />
    }
}

/// Goes to another bench. The browser's Back button returns.
fn open(scene: &Scene) {
    let _ = gloo_utils::window().location().set_hash(&link::pack(scene));
}

/// The scene is made only on a click, since it may be large.
fn open_button(label: String, scene: impl Fn() -> Scene + 'static) -> Html {
    html! { <button type="button" onclick={move |_| open(&scene())}>{ label }</button> }
}

fn in_sat(source: String, settings: protocol::sat::Settings) -> Scene {
    Scene::of::<protocol::sat::Sat>(&protocol::sat::Request {
        source,
        settings,
        decisions: String::new(),
    })
}

/// The picture on a gallery card.
pub fn preview(scene: &Scene, lines: &str) -> Html {
    let board = (scene.bench == Kind::Games).then(|| games::preview(scene)).flatten();
    board.unwrap_or_else(|| html! { <pre>{ lines.trim_end() }</pre> })
}
