use crate::sandbox::{FIREBALL, Sandbox, TORNADO};

#[test]
fn only_the_official_format_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", TORNADO);
    sandbox.write("d/b.in", FIREBALL);
    sandbox.write("d/README.txt", "About these cases");
    sandbox.shark("check d").exits(0).says("2 valid");
    sandbox.shark("check d --puzzle fireball").exits(1).says("d/a.in:1:1: N is 3");
    sandbox.write("d/c.txt", TORNADO.replace("10 0 0", "10 0 0 "));
    sandbox.shark("check d").exits(1).says("d/c.txt:3:7: found a space, expected a line end");
}

#[test]
fn coverage_lists_unreached_bounds_and_changes_no_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", TORNADO);
    let run = sandbox.shark("check a.in --coverage").exits(0);
    assert_eq!(
        run.stdout,
        "tornado: no file reaches N = 499\ntornado: no file reaches a cell = 1000\n"
    );
}
