use crate::sandbox::{FIREBALL, Sandbox, TORNADO, columns};

const ONE_ROW: &str =
    "bench tornado -n 21 --stage solve --kernel scalar -j 1 --time 0.01 --out out";

/// Rewrites the baseline with every time scaled, so that no test depends on the clock.
fn scale_baseline(sandbox: &Sandbox, factor: f64) {
    let text = sandbox.read("out/bench.csv");
    let (header, row) = text.trim().split_once('\n').unwrap();
    let mut fields: Vec<String> = row.split(',').map(String::from).collect();
    let time = (fields[10].parse::<f64>().unwrap() * factor).to_string();
    fields.splice(9..13, [time.clone(), time.clone(), time, "0".into()]);
    sandbox.write("out/bench.csv", format!("{header}\n{}\n", fields.join(",")));
}

#[test]
fn each_combination_is_a_row() {
    let sandbox = Sandbox::new();
    sandbox.shark("bench fireball -n 4,5 -m 99 -k 3 --shape uniform,wrap --kernel scalar,simd -j 2,1 --time 0.001 --out out").exits(0).prints("ns/ball-step");
    let header = "puzzle,shape,n,m,k,stage,kernel,threads,samples,min_ns,median_ns,mean_ns,stddev_ns,status,batch,\
                  simd,seed,max_value,counted_by,instructions,cycles,l1_misses,llc_misses,branch_misses,";
    assert!(sandbox.read("out/bench.csv").starts_with(header));
    let rows =
        columns(&sandbox.rows("out/bench.csv"), "shape n m k stage kernel threads status batch");
    assert_eq!(rows.len(), 2 * 2 * 2 * 7);
    assert_eq!(
        [&rows[0], &rows[55]],
        ["uniform 4 16 3 generate  1 ok 16", "wrap 5 25 3 end-to-end simd 2 ok 32"]
    );
    assert_eq!(sandbox.list("out"), ["bench.csv", "report.html", "run.json"]);
}

#[test]
fn a_kernel_has_one_colour_in_every_chart() {
    let sandbox = Sandbox::new();
    sandbox.shark("bench tornado -n 5,9 --stage solve -j 1,2 --time 0.001 --out out").exits(0);
    let page = sandbox.read("out/report.html");
    let legends = page.match_indices("\"></i>solve simd");
    let colours: Vec<&str> = legends.map(|(end, _)| &page[end - 7..end]).collect();
    assert_eq!(colours, ["#009e73"; 3]);
}

#[test]
fn own_files_are_measured_under_their_path() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.in", TORNADO);
    sandbox.write("mine/b.in", FIREBALL.repeat(2));
    sandbox
        .shark("bench --inputs mine --stage generate,parse -j 1 --time 0.001 --out out")
        .exits(0);
    assert_eq!(
        columns(&sandbox.rows("out/bench.csv"), "puzzle shape stage batch"),
        ["tornado mine parse 1", "fireball mine parse 2"]
    );
}

#[test]
fn a_regression_exits_with_one_again_and_again_as_it_never_replaces_its_baseline() {
    let sandbox = Sandbox::new();
    sandbox.shark(ONE_ROW).exits(0);
    scale_baseline(&sandbox, 1_000.0);
    let passed = sandbox.read("out/bench.csv");
    let run =
        sandbox.shark(&format!("{ONE_ROW} --baseline out/bench.csv")).exits(0).prints("× baseline");
    assert_eq!(run.stderr, "");

    assert_eq!(sandbox.read("out/bench.previous.csv"), passed);

    scale_baseline(&sandbox, 0.001);
    let baseline = sandbox.read("out/bench.csv");
    sandbox.write("out/run.json", r#"{"format": 1, "command": "shark bench", "cpu": "Z80"}"#);
    sandbox
        .shark(
            &format!("{ONE_ROW} --baseline out/bench.csv --time 0.1").replace("--time 0.01 ", ""),
        )
        .exits(1)
        .prints("REGRESSION")
        .says("another CPU");
    assert_eq!(sandbox.read("out/bench.csv"), baseline);
    sandbox.shark(&format!("{ONE_ROW} --baseline out")).exits(1).prints("out/report.failed.html");
    sandbox.shark(&format!("{ONE_ROW} --baseline out/run.json")).exits(2).says("not a bench.csv");
}

#[test]
fn profiling_takes_one_row_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.shark("bench fireball -n 6 --stage parse --profile 0.05").exits(0).prints("parse");
    sandbox.shark("bench fireball -n 6,7 --profile 0.05").exits(2).says("one row");
    assert!(sandbox.list(".").is_empty());
}

#[cfg(unix)]
#[test]
fn a_failing_contender_is_a_status_and_its_name_stays_text() {
    let sandbox = Sandbox::new();
    let contenders = format!(
        "--against '<b>x=\"{}\" solve' --against '@SUM(1)=echo x=1' --against crash=false --against 'hang=sleep 99'",
        crate::sandbox::SHARK
    );
    sandbox
        .shark(&format!("{ONE_ROW} --time-limit 2 {contenders}"))
        .exits(1)
        .prints("include process start and parsing");
    let rows = sandbox.rows("out/bench.csv");
    assert_eq!(
        columns(&rows, "kernel status"),
        ["scalar ok", "<b>x ok", "'@SUM(1) WA", "crash RE", "hang TLE"]
    );
    assert_eq!(
        rows.iter().map(|row| row["median_ns"].is_empty()).collect::<Vec<_>>(),
        [false, false, true, true, true]
    );
    let page = sandbox.read("out/report.html");
    assert!(
        page.contains("&lt;b&gt;x")
            && page.contains(">@SUM(1)")
            && !page.contains("<b>")
            && !page.contains("http")
    );
}

#[test]
fn growing_sizes_batches_and_largest_values_are_rows_with_their_working_sets() {
    let sandbox = Sandbox::new();
    let lists = "-n 9..33x2 --batch 1,4 --max-value 9,1M --label 'my <b>try'";
    sandbox
        .shark(&format!(
            "bench tornado {lists} --stage solve --kernel simd -j 1 --time 0.001 -o out"
        ))
        .exits(0);
    let rows = sandbox.rows("out/bench.csv");
    let mut settings = columns(&rows, "n batch max_value");
    settings.sort();
    settings.dedup();
    assert_eq!((settings.len(), settings[0].as_str()), (12, "17 1 1000000"));
    for row in &rows {
        let [n, batch, bytes] =
            ["n", "batch", "working_set_bytes"].map(|name| row[name].parse::<u64>().unwrap());
        assert!(bytes >= 2 * n * n * batch, "{row:?}");
    }
    let run: serde_json::Value = serde_json::from_str(&sandbox.read("out/run.json")).unwrap();
    assert_eq!(run["label"], "my <b>try");
    assert!(run["rustc"].as_str().unwrap().starts_with("rustc 1.") && run["date"].is_string());
    assert!(sandbox.read("out/report.html").contains("my &lt;b&gt;try"));
}

#[test]
fn no_figure_is_given_for_work_or_sizes_that_were_not_measured() {
    let sandbox = Sandbox::new();
    let flags = "--stage solve -j 1 --time 0.001 -o out";
    let run = sandbox.shark(&format!("bench fireball -n 5 --shape empty {flags}")).exits(0);
    assert!(!run.stdout.contains("ns/ball-step"), "{}", run.stdout);
    // A grid of 10 by 10 holds only 100 balls.
    sandbox.shark(&format!("bench fireball -n 10,50 -m 50,2000 -k 2 {flags}")).exits(0);
    let page = sandbox.read("out/report.html");
    assert!(page.contains("against N, M = 50") && !page.contains("against N, M = 2"));
}

#[test]
fn rows_that_only_the_baseline_has_are_named_on_the_page_too() {
    let sandbox = Sandbox::new();
    sandbox.shark(&ONE_ROW.replace("-n 21", "-n 9,21")).exits(0);
    let lacking = "this run lacks 1 row of the baseline: tornado 9";
    sandbox.shark(&format!("{ONE_ROW} --baseline out --threshold 1e9")).exits(0).says(lacking);
    assert!(sandbox.read("out/report.html").contains(lacking));
}

#[cfg(target_os = "linux")]
#[test]
fn many_small_files_take_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.shark("gen tornado -n 9 --count 300 -o mine").exits(0);
    sandbox.shell("ulimit -d 131072; shark bench --inputs mine -j 1 --time 0.001").exits(0);
}
