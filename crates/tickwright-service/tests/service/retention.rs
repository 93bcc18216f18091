//! What is cleared out with time.

use std::time::Duration;

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{TestServer, until};

const DAY_MS: u64 = 86_400_000;

#[test]
fn old_replays_and_guests_who_never_came_back_go_and_their_results_stay() {
    let server = TestServer::<Toy>::start();
    let (gone, member, regular) = (server.guest(), server.member("Ada"), server.guest());
    let [old, new] = [&gone, &regular].map(|player| {
        let seat = player.create(json!({ "seats": 1, "settings": { "length": 3 } }));
        server.player(&seat).final_result();
        format!("/api/matches/{}-1", seat.id)
    });
    let ago = 91 * DAY_MS;
    server.sql(&format!("UPDATE players SET created_at = created_at - {ago}"));
    server.sql(&format!(
        "UPDATE sign_ins SET used_at = used_at - {ago} WHERE player <> '{}'",
        regular.id
    ));
    server.sql(&format!("UPDATE matches SET ended_at = ended_at - {ago} WHERE position = 1"));
    assert_eq!(gone.standing(), [401; 2]);
    let mail = server.data.path().join("mail");
    std::fs::create_dir(&mail).unwrap();
    std::fs::File::create(mail.join("1.eml")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    std::fs::File::create(mail.join("2.eml")).unwrap();

    let server =
        server.reconfigured(|it| it.keep_replays = Some(Duration::from_millis(30 * DAY_MS)));
    until("the replay is removed", || server.get(&old).json()["has_replay"] == false);
    server.get(&format!("{old}/replay")).assert_problem(410, "replay_removed", "older");
    server.get(&format!("{new}/replay")).assert_status(200);
    let shelves = std::fs::read_dir(server.data.path().join("replays")).unwrap();
    assert_eq!(shelves.flat_map(|it| std::fs::read_dir(it.unwrap().path()).unwrap()).count(), 1);

    let exists =
        [gone, member, regular].map(|it| server.get(&format!("/api/players/{}", it.id)).status);
    assert_eq!(exists, [404, 200, 200]);
    assert_eq!(["1.eml", "2.eml"].map(|name| mail.join(name).exists()), [false, true]);
    assert_eq!(server.get(&old).json()["players"][0]["placing"], 1);
}
