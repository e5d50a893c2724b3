//! The Stepcheck page. See `docs/architecture.md` for a map.

mod benches;
mod course;
mod draw;
mod engine;
mod fixpoint;
mod frame;
mod glue;
mod shell;
mod store;

fn main() {
    yew::set_custom_panic_hook(Box::new(|panic| glue::crash(&panic.to_string())));
    let root = gloo_utils::document().get_element_by_id("app").expect("index.html has #app");
    yew::Renderer::<shell::App>::with_root(root).render();
}
