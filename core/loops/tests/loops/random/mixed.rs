//! Loops that nearly count properly, with counters of every kind and other ways to get at them.

use super::START;
use fastrand::Rng;

/// The pointer comes first, out of the way of overruns: gcc has other addresses than the interpreter.
const GLOBALS: &str = "struct S { int *q; int n; int v[2]; int m; };
int g, a[4] = {1, 2, 0, 3}; unsigned u; signed char c; float f; struct S s, t;
union { int i; unsigned char b[4]; } w; char text[6] = \"ab\";\n";

const PLACES: &[&str] = &[
    "x",
    "y",
    "x",
    "y",
    "g",
    "u",
    "c",
    "f",
    "*p",
    "p[1]",
    "a[0]",
    "a[1]",
    "a[y & 3]",
    "a[x]",
    "s.n",
    "s.m",
    "s.v[1]",
    "s.v[y & 1]",
    "r->n",
    "r->m",
    "t.n",
    "*s.q",
    "*r->q",
    "w.i",
    "w.b[0]",
    "text[1]",
];
const ADDRESSES: &[&str] =
    &["&g", "a", "a + 1", "&a[y & 3]", "&s.n", "&s.m", "s.v", "&r->n", "&t.n", "s.q", "&w.i", "p"];

struct Generator<'r> {
    random: &'r mut Rng,
    /// The few places that this program is about, so that they meet.
    places: Vec<&'static str>,
    /// How many of the helpers may be called.
    helpers: usize,
    labels: usize,
    is_in_loop: bool,
}

pub fn program(random: &mut Rng) -> String {
    let places = (0..random.usize(2..6)).map(|_| random.choice(PLACES).unwrap()).copied().collect();
    let mut generator = Generator { random, places, helpers: 0, labels: 0, is_in_loop: false };
    let mut text = GLOBALS.to_owned();
    for helper in 0..generator.random.usize(..3) {
        let body = generator.helper(helper);
        text += &format!("int f{helper}(int x, int y, int *p, struct S *r) {{\n{body}}}\n");
        generator.helpers += 1;
    }
    let record = generator.pick(&["&s", "&t", "calloc(1, sizeof s)", "x > 0 ? &s : &t"]);
    text +=
        &format!("int main(void) {{\nint x, y;\n{START}\nint *p = a; struct S *r = {record};\n");
    text += "s.q = t.q = r->q = &g;\n";
    for _ in 0..generator.random.usize(1..4) {
        text += &generator.pointing();
        text +=
            &format!("{} = {};\n", generator.place(), generator.pick(&["x", "y", "x + y", "3"]));
    }
    for _ in 0..generator.random.usize(1..3) {
        text += &generator.repetition(0);
    }
    text + "return 0;\n}\n"
}

impl Generator<'_> {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        self.random.choice(options).unwrap()
    }

    fn place(&mut self) -> &'static str {
        self.random.choice(&self.places).unwrap()
    }

    fn operand(&mut self) -> String {
        if self.random.bool() { self.place().into() } else { self.random.i32(0..6).to_string() }
    }

    fn expression(&mut self) -> String {
        let (left, right) = (self.operand(), self.operand());
        match self.random.u8(..10) {
            0..4 => left,
            4..8 => format!("{left} {} {right}", self.pick(&["+", "-", "+", "-", "*"])),
            _ => format!(
                "((int){left} {} (int){right})",
                self.pick(&["/", "%", "&", "|", "^", ">>", "<<"])
            ),
        }
    }

    fn condition(&mut self) -> String {
        match self.random.u8(..14) {
            0 => {
                format!("({} {} {})", self.condition(), self.pick(&["&&", "||"]), self.condition())
            }
            1 => format!("p {} {}", self.pick(&["==", "!="]), self.pick(ADDRESSES)),
            2 => self
                .pick(&["getchar() != EOF", "getchar() == ' '", "scanf(\"%d\", &g) == 1"])
                .into(),
            _ => format!(
                "{} {} {}",
                self.place(),
                self.pick(&["<", ">", "<=", ">=", "==", "!="]),
                self.operand()
            ),
        }
    }

    fn pointing(&mut self) -> String {
        format!("{} = {};\n", self.pick(&["p", "p", "s.q", "r->q"]), self.pick(ADDRESSES))
    }

    fn call(&mut self, helper: usize, first: &str) -> String {
        let address = if self.random.u8(..6) == 0 { "&y" } else { self.pick(ADDRESSES) };
        format!(
            "f{helper}({first}, {}, {address}, {})",
            self.operand(),
            self.pick(&["r", "&s", "&t"])
        )
    }

    fn helper(&mut self, own: usize) -> String {
        let mut body = self.block(1);
        if self.random.u8(..3) == 0 {
            let (counter, first) =
                (self.place(), self.pick(&["x - 1", "x - 1", "x", "x / 2", "y"]));
            let (test, call) = (self.pick(&["> 0", "> 0", "!= 0"]), self.call(own, first));
            body += &match self.random.bool() {
                true => format!("if (x {test}) y = {call};\n"),
                false => format!("if ({counter} {test}) {{ {counter} -= 1; y = {call}; }}\n"),
            };
            body += &self.statement(2);
        }
        format!("{body}return {};\n", self.expression())
    }

    fn block(&mut self, depth: u32) -> String {
        (0..self.random.usize(..3)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let place = self.place();
        match self.random.u8(..20) {
            0 | 1 if depth < 2 => self.repetition(depth),
            2..5 if depth < 3 => {
                format!(
                    "if ({}) {{\n{}}} else {{\n{}}}\n",
                    self.condition(),
                    self.block(depth + 1),
                    self.block(depth + 1)
                )
            }
            5 if depth < 3 => {
                let [first, second] = [(); 2].map(|()| self.block(depth + 1));
                format!(
                    "switch ((int){place}) {{\ncase 0: ;\n{first}case 1: break;\ndefault: ;\n{second}}}\n"
                )
            }
            6 if self.is_in_loop => {
                format!("if ({}) {};\n", self.condition(), self.pick(&["break", "continue"]))
            }
            7 | 8 => self.pointing(),
            9..13 if self.helpers > 0 => {
                let (helper, first) = (self.random.usize(..self.helpers), self.operand());
                let target = if self.random.bool() { format!("{place} = ") } else { String::new() };
                format!("{{ int got = {}; {target}got; }}\n", self.call(helper, &first))
            }
            13 | 14 => self
                .pick(&[
                    "p++;\n",
                    "t = s;\n",
                    "*r = t;\n",
                    "r = &t;\n",
                    "memset(a, 0, sizeof a);\n",
                    "memcpy(&s.n, p, sizeof *p);\n",
                    "scanf(\"%d\", p);\n",
                    "scanf(\"%d\", &x);\n",
                    "strcpy(text, \"b\");\n",
                    "strcpy((char *)&s.n, \"\");\n",
                    "y = strlen(text);\n",
                    "sscanf(\"2\", \"%d\", p);\n",
                    "printf(\"%d\", x);\n",
                    "ungetc('1', stdin);\n",
                    "r = calloc(1, sizeof s), r->q = a;\n",
                    "fgets(text, 3, stdin);\n",
                ])
                .into(),
            15 | 16 => format!("{place} {} 1;\n", self.pick(&["+=", "-="])),
            _ => format!("{place} = {};\n", self.expression()),
        }
    }

    fn repetition(&mut self, depth: u32) -> String {
        let (counter, bound) = (self.place(), self.operand());
        let (test, step) = match self.random.u8(..16) {
            0..5 => (format!("{counter} < {bound}"), format!("{counter} += 1")),
            5..8 => (format!("{counter} > {bound}"), format!("{counter} -= 1")),
            8 => (
                format!("{counter} {} {bound}", self.pick(&["<=", "!="])),
                format!("{counter} += {}", self.operand()),
            ),
            9 => (
                format!("{counter} {} 0", self.pick(&[">", ">=", "!="])),
                format!("{counter} /= 2"),
            ),
            10 => (
                self.pick(&["*p", "*p != 9", "p != a + 3", "text[x]"]).into(),
                self.pick(&["p++", "p++", "x++"]).into(),
            ),
            11 | 12 => {
                let reads = [
                    "scanf(\"%d\", &y) == 1",
                    "scanf(\"%d\", &y) != EOF",
                    "(y = getchar()) != EOF",
                    "getchar() != '\\n'",
                    "fgets(text, 3, stdin)",
                    "fgets(text, x, stdin)",
                    "scanf(\"%2s\", text) > 0",
                    "!feof(stdin) && getchar()",
                    "strtok(x ? text : 0, \"a\")",
                ];
                (self.pick(&reads).into(), "0".into())
            }
            _ => (self.condition(), format!("{counter} = {}", self.expression())),
        };
        let kind = self.random.u8(..6);
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, kind != 0);
        let body = self.block(depth + 1);
        self.is_in_loop = was_in_loop;
        self.labels += 1;
        match (kind, self.labels) {
            (0, label) => {
                let entry = if self.random.bool() {
                    format!("if (y > 1) goto in{label};\n")
                } else {
                    String::new()
                };
                format!(
                    "{entry}top{label}: if ({test}) {{\n{body}in{label}: {step};\ngoto top{label};\n}}\n"
                )
            }
            (1, _) => format!("do {{\n{body}{step};\n}} while ({test});\n"),
            (2, _) => format!("while ({test}) {{\n{body}{step};\n}}\n"),
            _ => format!("for (; {test}; {step}) {{\n{body}}}\n"),
        }
    }
}
