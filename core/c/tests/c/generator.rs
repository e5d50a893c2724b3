//! Random C programs with no undefined behaviour and no dependence on the order of evaluation.

use fastrand::Rng;

const INTEGERS: [&str; 11] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
];
const VARIABLES: usize = 8;
const FUNCTIONS: usize = 4;

pub fn program(seed: u64) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), function: 0, labels: 0 };
    let mut text = String::from("#include <stdio.h>\n");
    let (narrow, wide) = (writer.random.u32(1..12), writer.random.u32(1..32));
    let (first, second) = (writer.ty(), writer.ty());
    text += &format!(
        "struct S {{ {first} a; int b : {narrow}; unsigned c : {wide}; {second} d[3]; }} s = {{1, -1, 1, {{4, 5}}}}, t;\n"
    );
    text += &format!(
        "{} m[3][4] = {{{{1, 2}}, [2] = {{7}}}}, *p = m[1];\ndouble x = 0.5; float y = 3;\n",
        writer.ty()
    );
    for index in 0..VARIABLES {
        text += &format!("{} g{index} = {};\n", writer.ty(), writer.literal());
    }
    for function in 0..FUNCTIONS {
        writer.function = function;
        let [returns, first, second] = [(); 3].map(|()| writer.ty());
        text += &format!("{returns} f{function}({first} u, {second} v, struct S w) {{\n");
        text += &format!("{}return {};\n}}\n", writer.statements(3, false), writer.expression(3));
    }
    text += "int main(void) {\nfor (int round = 0; round < 4; round++) {\n";
    for function in 0..FUNCTIONS {
        text += &format!("printf(\"%lld \", (long long)f{function}(round, g{function}, s));\n");
    }
    let variables = (0..VARIABLES).map(|index| format!("g{index}"));
    for place in variables.chain(["s.a", "s.b", "s.c", "t.d[1]", "*p", "m[0][1]"].map(String::from))
    {
        text += &format!("printf(\"%llx \", (unsigned long long){place});\n");
    }
    text + "printf(\"%.17g %.9g\\n\", x, y);\n}\n}\n"
}

struct Writer {
    random: Rng,
    /// Only earlier functions are called, so every program ends.
    function: usize,
    labels: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn ty(&mut self) -> &'static str {
        self.pick(&INTEGERS)
    }

    fn literal(&mut self) -> String {
        let value = self.random.u64(..) >> self.random.u32(1..64);
        let suffix = self.pick(&["", "", "u", "l", "ull"]);
        if self.random.bool() { format!("{value}{suffix}") } else { format!("{value:#x}{suffix}") }
    }

    fn index(&mut self, length: u32, depth: u32) -> String {
        format!("(unsigned){} % {length}", self.expression(depth.min(1)))
    }

    fn place(&mut self, depth: u32) -> String {
        match self.random.u32(..if depth == 0 { 5 } else { 8 }) {
            0..3 => format!("g{}", self.random.usize(..VARIABLES)),
            3 => self.pick(&["u", "v", "(*p)"]).into(),
            4 => format!(
                "{}{}",
                self.pick(&["s.", "t.", "w.", "(&s)->"]),
                self.pick(&["a", "b", "c"])
            ),
            5 => format!("{}.d[{}]", self.pick(&["s", "t", "w"]), self.index(3, depth - 1)),
            _ => format!("m[{}][{}]", self.index(3, depth - 1), self.index(4, depth - 1)),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return if self.random.u32(..4) == 0 { self.literal() } else { self.place(0) };
        }
        let [left, right] = [(); 2].map(|()| self.expression(depth - 1));
        let text = match self.random.u32(..11) {
            0 => format!("{left} {} {right}", self.pick(&["&", "|", "^"])),
            1 => format!(
                "{left} {} {right}",
                self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
            ),
            2 => format!("(short){left} {} (signed char){right}", self.pick(&["+", "-", "*"])),
            3 => format!("({left} + 0ul) {} {right}", self.pick(&["+", "-", "*"])),
            4 => format!("{left} {} (({right} & 1023) + 1)", self.pick(&["/", "%"])),
            5 => format!("{left} >> ({right} & 31)"),
            6 => format!("(unsigned){left} << ({right} & 31)"),
            7 => format!("({}){}{left}", self.ty(), self.pick(&["", "~", "!", "-(short)"])),
            8 => format!("{} ? {left} : {right}", self.expression(depth - 1)),
            9 => format!("(int)((short){left} * 0.37{}) + (x < y)", self.pick(&["", "f"])),
            _ => self.place(depth),
        };
        format!("({text})")
    }

    fn statements(&mut self, depth: u32, in_loop: bool) -> String {
        (0..self.random.u32(1..5)).map(|_| self.statement(depth, in_loop) + "\n").collect()
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        let (place, value) = (self.place(2), self.expression(3));
        match self.random.u32(..if depth == 0 { 7 } else { 12 }) {
            0 => format!("{place} {} {value} + 0ul;", self.pick(&["+=", "-=", "*=", "^=", "|="])),
            1 => format!("{place} &= 63; {place} = {value};"),
            2 => format!("x = x / 3 + {value}; y = y * 0.5f - (short){place};"),
            3 => format!("p = &m[{}][1] + 2; t = {value} ? s : w;", self.index(3, 1)),
            4 if in_loop => format!("if ({value}) {};", self.pick(&["break", "continue"])),
            5 if self.function > 0 => {
                format!("u = f{}({value}, {place}, t);", self.random.usize(..self.function))
            }
            7 => format!(
                "if ({value}) {{\n{}}} else {{\n{}}}",
                self.statements(depth - 1, in_loop),
                self.statements(depth - 1, in_loop)
            ),
            8 => format!(
                "for (int i = 0; i < 3; i++) {{\nv ^= i;\n{}}}",
                self.statements(depth - 1, true)
            ),
            9 => format!(
                "{{ int n = 2; do {{\n{}}} while (n--); }}",
                self.statements(depth - 1, true)
            ),
            10 => {
                let [first, second, third] = [(); 3].map(|()| self.statements(depth - 1, in_loop));
                format!(
                    "switch ({value} & 3) {{\ncase 0: {first}default: {second}break;\ncase 2: {third}}}"
                )
            }
            11 => {
                self.labels += 1;
                let label = self.labels;
                format!(
                    "if ({value}) goto l{label};\n{}l{label}:;",
                    self.statements(depth - 1, in_loop)
                )
            }
            _ => format!("{place} = {value};"),
        }
    }
}
