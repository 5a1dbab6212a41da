//! The compiler's tests, written in the form that it prints. `agreement` checks that its code runs
//! correctly; these show which code it makes.

mod circuits;
mod passes;

/// Compares texts line by line, ignoring indentation and blank lines.
#[track_caller]
fn assert_same_lines(actual: &str, expected: &str) {
    let lines = |text| {
        str::lines(text)
            .map(str::trim)
            .filter(|line| !line.is_empty())
    };
    assert!(
        lines(actual).eq(lines(expected)),
        "the compiler made:\n{actual}"
    );
}
