fn main() {
    if std::env::var_os("CARGO_FEATURE_EMBEDDED").is_some() {
        // `include_dir!` does not tell cargo what it read.
        println!("cargo::rerun-if-changed=locales");
    } else {
        println!("cargo::rerun-if-changed=build.rs");
    }
}
