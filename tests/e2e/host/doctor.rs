//! `init` and `doctor`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{BOT, Host, Outcome, Rig};

#[test]
fn init_writes_a_private_configuration_that_works_and_never_overwrites_one() {
    let host = Host::new();
    let before = fs::read(host.path("admiralty.toml")).unwrap();
    host.run(&["init"]).expect(1).says("admiralty.toml exists");
    assert_eq!(fs::read(host.path("admiralty.toml")).unwrap(), before);

    host.ok(&["--config", "club/bot.toml", "init", "--address", "bot@club.test"]);
    host.run(&["--config", "club/bot.toml", "doctor"]).expect(0).says("All is well");
    for file in ["club/bot.toml", "club/admiralty.db", "club/outbox"] {
        assert_eq!(
            fs::metadata(host.path(file)).unwrap().permissions().mode() & 0o077,
            0,
            "{file}"
        );
    }
}

#[test]
fn doctor_mails_itself_over_tls_and_over_starttls() {
    let rig = Rig::start();
    for security in ["tls", "starttls"] {
        let host = Host::with(&(rig.section("imap", security) + &rig.section("smtp", security)));
        host.run(&["doctor"]).expect(0).says("ok      mail to itself").says("ok      clock");
    }
    assert_eq!(rig.mailbox(BOT).len(), 2);
}

#[test]
fn doctor_names_each_fault_and_its_mend() {
    let rig = Rig::start();
    let sound = rig.section("imap", "tls") + &rig.section("smtp", "tls");
    let password = format!("password = \"{}\"", rig.password());
    for (right, wrong, cause, mend) in [
        (password.as_str(), "password = \"hunter2\"", "login was refused", "app password"),
        (&password, "password_env = \"ADMIRALTY_UNSET\"", "ADMIRALTY_UNSET", "Export"),
        (&password, "password_command = \"exit 3\"", "exit status: 3", "first line"),
        ("ca_file", "# ca_file", "certificate", "`ca_file`"),
        ("\"tls\"", "\"starttls\"\ntimeout_seconds = 1", "did not answer", "fits the port"),
    ] {
        let outcome = Host::with(&sound.replace(right, wrong)).run(&["doctor"]).expect(1);
        for check in ["FAILED  IMAP", "FAILED  SMTP"] {
            let mut lines = outcome.stdout.lines().skip_while(|line| !line.starts_with(check));
            assert!(lines.next().is_some_and(|line| line.contains(cause)), "{outcome:#?}");
            assert!(lines.next().is_some_and(|line| line.contains(mend)), "{outcome:#?}");
        }
        assert!(!format!("{outcome:?}").contains("hunter2"));
    }
}

#[test]
fn a_password_may_come_from_the_environment_or_a_command() {
    let rig = Rig::start();
    let password = format!("password = \"{}\"", rig.password());
    let imap = rig.section("imap", "tls").replace(&password, "password_env = \"SECRET\"");
    let smtp = rig.section("smtp", "tls").replace(&password, "password_command = \"cat secret\"");
    let host = Host::with(&(imap + &smtp));
    host.write("secret", format!("{}\r\nuser: bot\r\n", rig.password()));
    let mut doctor = host.command(&["doctor"]);
    doctor.env("SECRET", rig.password());
    Outcome::of(doctor, b"").expect(0);
}

#[test]
fn a_password_that_others_can_read_draws_a_warning() {
    let host = Host::with("[imap]\nhost = \"localhost\"\npassword = \"hunter2\"");
    assert!(!host.run(&["retry"]).expect(0).stderr.contains("chmod"));
    fs::set_permissions(host.path("admiralty.toml"), fs::Permissions::from_mode(0o644)).unwrap();
    host.run(&["retry"]).expect(0).says("chmod 600 admiralty.toml");
}

#[test]
fn doctor_finds_a_misspelt_value_in_a_template() {
    let host = Host::with("templates = \"wording\"\n");
    fs::create_dir_all(host.path("wording/mail")).unwrap();
    for (name, value) in [("bulletin", "headline"), ("receipt", "effect")] {
        let file = host.path(&format!("wording/mail/{name}.j2"));
        fs::write(&file, "Subject: News\n{{ storys }}").unwrap();
        host.run(&["doctor"]).expect(1).says("`storys` is undefined");
        fs::write(&file, format!("Subject: News\n{{{{ {value} }}}}")).unwrap();
    }
    host.run(&["doctor"]).expect(0).says("write a short game of each rule set");
}
