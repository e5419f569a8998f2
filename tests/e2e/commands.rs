//! The command line, as a person or a script uses it.

use std::io::Write;
use std::net::TcpListener;
use std::process::Command;

use meno_harness::{Backend, Process, Stack, free_port, lesson, meno};
use nix::sys::signal::Signal;
use serde_json::Value;

struct Desk(Stack);

impl Desk {
    /// A folder that holds `towers.md`, of two chunks.
    async fn new() -> Self {
        let desk = Self(Stack::new(Backend::Embedded).await);
        desk.write("towers.md", &lesson(2));
        desk
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.folder.path().join(name), text).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = meno(self.0.folder.path());
        command.current_dir(&self.0.folder).args(line.split(' '));
        command
    }

    fn spawn(&self, line: &str) -> Process {
        Process::spawn(&mut self.command(line))
    }

    async fn run(&self, line: &str, input: &str) -> String {
        let mut process = self.spawn(line);
        process.child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(process.exit().await.success(), "{}", process.output());
        process.output()
    }

    async fn json(&self, line: &str) -> Vec<Value> {
        self.run(&format!("{line} --json"), "").await.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    async fn newest_session(&self) -> String {
        self.json("sessions").await[0]["sessions"][0]["session_id"].as_str().unwrap().into()
    }

    /// Standard error, of a command that must fail.
    fn fails(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

async fn answer(learning: &mut Process, text: &str, reply: &str) {
    writeln!(learning.child.stdin.as_ref().unwrap(), "{text}").unwrap();
    learning.wait_for(reply).await;
}

#[track_caller]
fn assert_has(output: &str, parts: &[&str]) {
    let unwrapped = output.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(unwrapped.contains(part), "no {part:?} in:\n{output}");
    }
}

#[tokio::test]
async fn learn_resumes_after_ctrl_c_with_or_without_a_server() {
    for with_server in [false, true] {
        let desk = Desk::new().await;
        let _server = if with_server { Some(desk.0.serve(&[]).await) } else { None };
        let mut first = desk.spawn("learn towers.md --name Sam");
        answer(&mut first, "skip", "(2 of 2)").await;
        first.signal(Signal::SIGINT);
        assert!(first.exit().await.success());
        assert_has(&first.output(), &["Hi Sam!", "Type A or B", "Your place is saved"]);

        let second = desk.run("learn towers.md", "so ships can tell it from a star\n/finish\n").await;
        assert_has(&second, &["Welcome back, Sam!", "Tower 2", "Score: "]);
        assert_has(&desk.run("learn towers.md", "").await, &["recap", "--restart"]);
        let again =
            desk.run("learn towers.md --restart", "so ships can tell it from a star\nI want to stop\nskip\n").await;
        assert_has(&again, &["review this lesson again", "Correct!", "Your place is saved"]);
        assert!(!again.contains("> skip"));
    }
}

#[tokio::test]
async fn a_second_command_uses_the_first_as_its_server_and_then_takes_its_place() {
    let desk = Desk::new().await;
    let mut owner = desk.spawn("learn towers.md --learner first");
    owner.wait_for("Type A or B").await;
    let mut guest = desk.spawn("learn towers.md --learner second");
    answer(&mut guest, "hint", "Think of a sailor").await;
    let mut follower = desk.spawn(&format!("events {} --follow", desk.newest_session().await));
    follower.wait_for("\"hint\" → hint").await;
    assert_has(&desk.fails("serve --listen 127.0.0.1:0"), &["belongs to the Meno running at http://127.0.0.1"]);

    owner.crash();
    answer(&mut guest, "skip\nskip", "Score: 0%").await;
    assert!(follower.exit().await.success());
    assert_eq!(follower.output().lines().count(), 5, "{}", follower.output());
}

#[tokio::test]
async fn two_windows_catch_up_with_each_other() {
    let desk = Desk::new().await;
    let mut first = desk.spawn("learn towers.md");
    first.wait_for("Type A or B").await;
    let mut second = desk.spawn("learn towers.md");
    answer(&mut second, "/skip", "(2 of 2)").await;
    answer(&mut first, "A", "(2 of 2)").await;
    assert_has(&first.output(), &["moved on, perhaps in another window"]);
    answer(&mut second, "skip", "Score: 0%").await;
    assert!(!second.output().contains("moved on"));
    answer(&mut first, "A", "Score: 0%").await;
}

#[tokio::test]
async fn index_pages_are_told_apart_by_their_folders_and_an_empty_variable_is_not_set() {
    let desk = Desk::new().await;
    for folder in ["north", "south"] {
        std::fs::create_dir(desk.0.folder.path().join(folder)).unwrap();
        desk.write(&format!("{folder}/index.md"), &lesson(1));
    }
    let output = desk.command("publish north/index.md south/index.md").env("MENO_DATABASE_URL", "").output().unwrap();
    assert_has(
        str::from_utf8(&output.stdout).unwrap(),
        &["north-index is at version 1", "south-index is at version 1"],
    );
}

#[tokio::test]
async fn what_was_learnt_is_listed_replayed_and_shown_as_events() {
    let desk = Desk::new().await;
    assert_has(&desk.run("sessions", "").await, &["No sessions"]);
    assert_eq!(desk.json("publish towers.md").await[0]["content"]["version"], 1);
    assert_has(&desk.run("publish towers.md", "").await, &["towers is at version 1", "2 chunks"]);
    desk.run("learn towers.md --learner sam --context spring", "\u{1b}[2J\nso ships can tell it from a star\nskip\n")
        .await;
    let id = desk.newest_session().await;

    assert_has(
        &desk.run("sessions --learner sam --status completed", "").await,
        &[&id, "sam towers v1 spring completed 2/2"],
    );
    assert_has(&desk.run("sessions --context autumn", "").await, &["No sessions"]);
    let replay = desk.run(&format!("replay {id}"), "").await;
    assert_has(&replay, &["Learner: \\u{1b}[2J", "Judged: correct", "Tutor: reveal, complete", "Score: 50%"]);
    assert_eq!(desk.json(&format!("replay {id} --up-to 2")).await[0]["exchanges"][1]["learner_text"], "\u{1b}[2J");
    let events = desk.json(&format!("events {id} --after 3")).await;
    assert_eq!((events.len(), &events[1]["session_ended"]["reason"]), (2, &"END_REASON_COMPLETED".into()));
}

#[tokio::test]
async fn check_shows_chunks_and_questions_and_errors_by_line() {
    let desk = Desk::new().await;
    assert_has(
        &desk.run("check towers.md", "").await,
        &["2 chunks", "1. Tower 1", "stands on a rock", "✓ Because fog hides the light"],
    );
    assert_eq!(
        desk.json("check towers.md").await[0]["content"]["chunks"][1]["questions"][2]["right"],
        "To clean the lens at dusk"
    );
    desk.write("bad.md", &lesson(1).replacen("[x]", "[ ]", 1));
    for command in ["check", "publish", "learn"] {
        assert_has(&desk.fails(&format!("{command} bad.md")), &["bad.md:7: error:"]);
    }
}

#[tokio::test]
async fn a_mistake_gets_one_line_that_names_it() {
    let desk = Desk::new().await;
    let (taken, closed) = (TcpListener::bind("127.0.0.1:0").unwrap(), free_port());
    desk.write("empty.md", "");
    desk.write("tenants.yaml", "default:\n  askme: Help\n");
    for (line, named) in [
        (format!("serve --listen {}", taken.local_addr().unwrap()), "in use"),
        ("serve --lisen 127.0.0.1:0".into(), "--listen"),
        ("serve --listen 127.0.0.1".into(), "host and port"),
        ("serve --listen 0.0.0.0:0".into(), "--allow-unauthenticated"),
        ("serve --only grading".into(), "assessment"),
        ("serve --only session".into(), "--database-url"),
        ("serve --only assessment --database-url postgres:// --nats-url 127.0.0.1".into(), "--session-url"),
        ("serve --listen 127.0.0.1:0 --tenants tenants.yaml".into(), "askme"),
        ("serve --listen 127.0.0.1:0 --nats-url ftp://127.0.0.1".into(), "--nats-url"),
        (format!("serve --listen 127.0.0.1:0 --database-url postgres://u:secret@127.0.0.1:{closed}/db"), "refused"),
        ("serve --listen 127.0.0.1:0 --data-dir towers.md".into(), "data folder"),
        (format!("sessions --server 127.0.0.1:{closed}"), "cannot reach"),
        ("learn".into(), "<FILE>"),
        ("learn missing.md".into(), "missing.md"),
        ("learn empty.md".into(), "is empty"),
        ("learn towers.md --age-group toddlers".into(), "college"),
        ("learn towers.md --max-content-bytes 10".into(), "--max-content-bytes"),
        ("publish towers.md empty.md --id one".into(), "--id"),
        ("verify 1/0 2".into(), "1/0"),
        ("verify 2".into(), "<MESSAGE>"),
        ("verify 2 2 --subject maths".into(), "math_arithmetic"),
        ("import towers.md".into(), "not a folder"),
        ("replay 42".into(), "no session"),
    ] {
        let error = desk.fails(&line);
        assert!(error.lines().count() == 1 && error.contains(named) && !error.contains("secret"), "{line}: {error}");
    }
}

#[tokio::test]
async fn every_command_has_help_with_examples_and_a_variable_for_each_flag() {
    let desk = Desk::new().await;
    for command in ["learn", "check", "publish", "import", "verify", "serve", "sessions", "replay", "events", "bench"] {
        let help = desk.run(&format!("{command} --help"), "").await;
        assert_has(&help, &[&format!("Examples: meno {command}")]);
        let names_a_flag = |line: &&str| line.starts_with("      --") || line.starts_with("  -");
        let flags = help.lines().filter(names_a_flag).filter_map(|line| line.split("--").nth(1)?.split(' ').next());
        for flag in flags.filter(|&flag| flag != "help") {
            assert_has(&help, &[&format!("[env: MENO_{}", flag.to_uppercase().replace('-', "_"))]);
        }
    }
}

#[tokio::test]
async fn a_built_in_example_needs_no_file_and_prints_as_one() {
    let desk = Desk::new().await;
    assert_has(&desk.run("learn --example fractions", "").await, &["Problem 1 of"]);
    let listed = desk.run("examples", "").await;
    assert_has(&listed, &["why-ice-floats", "An exam on food chains"]);
    for row in listed.lines().skip(1).map(|row| row.split_whitespace().collect::<Vec<_>>()) {
        desk.write(row[1], &desk.run(&format!("examples {}", row[0]), "").await);
        assert_eq!(desk.json(&format!("check {}", row[1])).await[0]["content_id"], row[0]);
    }
    assert_has(&desk.fails("learn --example fraction"), &["fractions"]);
    assert_has(&desk.fails("learn fractions"), &["--example fractions"]);
    assert_has(&desk.run("completions fish", "").await, &["-l example", "why-ice-floats"]);
}

#[tokio::test]
async fn a_problem_set_is_checked_and_practised() {
    let desk = Desk::new().await;
    desk.write("sums.csv", "Week 3\n\nQuestion;Answer\nWhat is -3 + 5?;2\n");
    assert_has(&desk.run("check sums.csv", "").await, &["1 problem", "✓ 2 (a number)", "✗ 8", "Step 1:"]);
    let practised = desk.run("learn sums.csv", "8\ntwo\nI counted\n").await;
    assert_has(&practised, &["Problem 1 of 1", "Not quite.", "Correct!", "You solved the problem.", "Score: 50%"]);

    desk.write("dates.csv", "question,answer\nWhat is half of 1?,2-Jan\n");
    assert_has(&desk.fails("check dates.csv"), &["dates.csv:2: error:", "date"]);
}

#[tokio::test]
async fn verify_judges_one_answer_or_a_sheet_of_them() {
    let desk = Desk::new().await;
    for (line, outcome) in [
        ("-3/4 -0.75", "correct."),
        ("2 8 --question -3+5", "misconception ("),
        ("2/3 4/6 --form lowest-terms", "wrong form."),
        ("2.5 2,5 --locale de", "correct."),
        ("x^2-1 (x-1)(x+1)", "correct."),
        ("2 idk", "help."),
    ] {
        let said = desk.run(&format!("verify {line}"), "").await;
        assert!(said.starts_with(outcome), "{line}: {said}");
    }
    assert_eq!(desk.json("verify 40 0.4m --unit cm").await[0]["value"], "40");

    desk.write("pairs.csv", "question,answer,response\nWhere?,\"(2,3)\",\"(2,3)\"\n");
    assert_has(&desk.run("verify --csv pairs.csv", "").await, &["1 correct"]);
    desk.write("answers.csv", "Name,Key,Response\n=1+1,1/2,a half\nb,2,-7\nc,2-Jan,0.5\n");
    let output = desk.command("verify --csv answers.csv").output().unwrap();
    let rows: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().collect();
    for (row, start) in [
        "Name,key,message,outcome,value,",
        "'=1+1,'1/2,a half,correct,'1/2,",
        "b,2,-7,incorrect,-7,",
        "c,2-Jan,0.5,error,",
    ]
    .iter()
    .enumerate()
    {
        assert!(rows[row].starts_with(start), "{rows:?}");
    }
    assert_has(&desk.fails("verify --csv answers.csv"), &["answers.csv:4: error:", "3 rows: 1 correct, 1 not judged."]);
}

#[tokio::test]
async fn an_oatutor_folder_becomes_a_set_that_its_authors_answers_solve() {
    let desk = Desk::new().await;
    std::fs::create_dir_all(desk.0.folder.path().join("pool/p1/steps/p1a/tutoring")).unwrap();
    desk.write("pool/p1/p1.json", r#"{"id": "p1", "title": "Solve the equation.", "body": ""}"#);
    desk.write(
        "pool/p1/steps/p1a/p1a.json",
        r#"{"id": "p1a", "stepTitle": "$$7x=91$$", "stepAnswer": ["$$13$$"], "problemType": "TextBox", "answerType": "arithmetic"}"#,
    );
    desk.write(
        "pool/p1/steps/p1a/tutoring/p1aDefaultPathway.json",
        r#"[{"id": "h1", "type": "scaffold", "text": "What do we divide by?", "hintAnswer": ["$$7$$"], "problemType": "TextBox", "answerType": "arithmetic"}]"#,
    );
    desk.write("pool.yaml", str::from_utf8(&desk.command("import pool").output().unwrap().stdout).unwrap());
    assert_has(
        &desk.run("learn pool.yaml", "help\n$$7$$\n$$13$$\nI divided\n").await,
        &["What do we divide by?", "Score: 100%"],
    );
}
