//! Finds or installs the programs that the build needs.
//!
//! Programs whose version matters are kept in a cache folder of Stepcheck's own. System packages
//! are installed only where that needs no password; elsewhere the command is printed.

use anyhow::{Context, Result, bail};
use std::env;
use std::path::PathBuf;
use xshell::{Shell, cmd};

const TRUNK: &str = "0.21.14";
/// The same as in `Cargo.toml`.
const WASM_BINDGEN: &str = "0.2.132";
/// It goes with `wasm_split_helpers` in `app/Cargo.toml`.
const WASM_SPLIT: &str = "0.2.4";
/// Installed from npm where the system's Node is older than `OLDEST_NODE`.
const NODE: &str = "20.20.2";
const OLDEST_NODE: u32 = 20;

pub struct Tools<'a> {
    shell: &'a Shell,
    cache: PathBuf,
}

impl<'a> Tools<'a> {
    pub fn new(shell: &'a Shell) -> Result<Self> {
        let home = env::home_dir().map(|home| home.join(".cache"));
        let cache =
            env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(home).context("no home folder")?;
        Ok(Self { shell, cache: cache.join("stepcheck") })
    }

    pub fn for_site(&self) -> Result<()> {
        let shell = self.shell;
        if !cmd!(shell, "rustup target list --installed").read()?.contains("wasm32-unknown-unknown")
        {
            cmd!(shell, "rustup target add wasm32-unknown-unknown").run()?;
        }
        self.system("clang", &["clang"], "clang llvm", "llvm")?;
        self.node()?;
        self.npm_packages()?;
        self.pinned("trunk", TRUNK, |root| {
            // conda-forge's build takes seconds, where compiling takes minutes.
            if self.find(&["micromamba"]).is_some()
                && cmd!(shell, "micromamba create -qy -p {root} -c conda-forge trunk={TRUNK}")
                    .run()
                    .is_ok()
            {
                return Ok(());
            }
            Ok(cmd!(shell, "cargo install --locked --debug trunk --version {TRUNK} --root {root}")
                .run()?)
        })?;
        self.compiled("wasm-bindgen", WASM_BINDGEN, &["wasm-bindgen-cli"])?;
        self.compiled(
            "wasm-split-cli",
            WASM_SPLIT,
            &["wasm_split_cli_support", "--features=build-binary"],
        )
    }

    pub fn for_tests(&self) -> Result<()> {
        let shell = self.shell;
        if ["fmt", "clippy"]
            .iter()
            .any(|tool| cmd!(shell, "cargo {tool} --version").read().is_err())
        {
            cmd!(shell, "rustup component add rustfmt clippy").run()?;
        }
        // Second opinions on our runs and exports.
        for tool in ["gcc", "z3", "cvc5", "cadical"] {
            self.system(tool, &[tool], tool, tool)?;
        }
        self.name_in("GNUGO", &["gnugo", "/usr/games/gnugo"], "gnugo", "gnu-go")?;
        self.name_in(
            "FIREFOX",
            &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
            "firefox-esr",
            "firefox",
        )?;
        let chromes = [
            "chromium",
            "chromium-browser",
            "google-chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
        ];
        self.name_in("CHROMIUM", &chromes, "chromium fonts-noto-cjk", "chromium")
    }

    /// Tells the tests where a program is, through `variable`, unless the user has.
    fn name_in(&self, variable: &str, names: &[&str], debian: &str, brew: &str) -> Result<()> {
        if self.shell.var_os(variable).is_none() {
            self.shell.set_var(variable, self.system(names[0], names, debian, brew)?);
        }
        Ok(())
    }

    fn find(&self, names: &[&str]) -> Option<PathBuf> {
        let (path, here) = (self.shell.var_os("PATH"), self.shell.current_dir());
        names.iter().find_map(|name| which::which_in(name, path.as_ref(), &here).ok())
    }

    fn put_on_path(&self, folder: PathBuf) -> Result<()> {
        let path = self.shell.var_os("PATH").unwrap_or_default();
        self.shell
            .set_var("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?);
        Ok(())
    }

    fn pinned(
        &self,
        name: &str,
        version: &str,
        install: impl FnOnce(&PathBuf) -> Result<()>,
    ) -> Result<()> {
        let root = self.cache.join(format!("{name}-{version}"));
        if which::which_in(name, Some(root.join("bin")), &root).is_err() {
            eprintln!("Installing {name} {version} into {}", root.display());
            install(&root)?;
        }
        self.put_on_path(root.join("bin"))
    }

    /// A pinned program from crates.io, only lightly optimised so that it installs sooner.
    fn compiled(&self, name: &str, version: &str, package: &[&str]) -> Result<()> {
        self.pinned(name, version, |root| {
            let install = cmd!(
                self.shell,
                "cargo install --locked {package...} --version {version} --bin {name} --root {root}"
            );
            Ok(install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1").run()?)
        })
    }

    fn system(&self, what: &str, names: &[&str], debian: &str, brew: &str) -> Result<PathBuf> {
        if let Some(found) = self.find(names) {
            return Ok(found);
        }
        let (shell, packages) = (self.shell, debian.split(' '));
        if self.find(&["apt-get"]).is_none() {
            bail!(
                "{what} is missing. Install it with your system's packages, for instance:\n  brew install {brew}"
            );
        }
        let sudo: &[&str] = if cmd!(shell, "id -u").read()? == "0" { &[] } else { &["sudo", "-n"] };
        eprintln!("Installing {what} from the system's packages");
        cmd!(shell, "env {sudo...} apt-get update -qq")
            .run()
            .and_then(|()| cmd!(shell, "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get install -qqy {packages...}").run())
            .with_context(|| format!("{what} is missing. Install it with:\n  sudo apt-get install {debian}"))?;
        self.find(names).with_context(|| format!("{what} is not on PATH"))
    }

    fn node(&self) -> Result<()> {
        let shell = self.shell;
        self.system("Node.js", &["npm"], "nodejs npm", "node")?;
        let version = cmd!(shell, "node --version").read()?;
        let major =
            version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok());
        if major >= Some(OLDEST_NODE) {
            return Ok(());
        }
        self.pinned("node", NODE, |root| {
            Ok(cmd!(shell, "npm install --global --prefix {root} node@{NODE}").run()?)
        })
    }

    /// These include wasm-opt. A copy of the lock file records what was last installed.
    fn npm_packages(&self) -> Result<()> {
        let (shell, stamp) = (self.shell, "node_modules/.installed-lock.json");
        let lock = shell.read_file("package-lock.json")?;
        if shell.read_file(stamp).ok().as_ref() != Some(&lock) {
            cmd!(shell, "npm ci --ignore-scripts").run()?;
            shell.write_file(stamp, lock)?;
        }
        self.put_on_path(shell.current_dir().join("node_modules/.bin"))
    }
}
