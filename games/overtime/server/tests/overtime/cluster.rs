//! Three nodes under `load`, on real services, while nodes and services fail.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Server, overtime, signal, until};
use crate::services::{Services, script};
use crate::traffic::{Load, are_stored, running};

/// The nodes come first, so that they are dropped before what they stand on.
struct Fleet {
    nodes: [Server; 3],
    services: Services,
    seen: BTreeSet<String>,
}

fn serve(services: &Services) -> Command {
    let mut command = overtime("serve --log warn --rate-limit off");
    command.envs(&services.env);
    command
}

impl Fleet {
    fn under_load() -> (Fleet, Load) {
        let services = Services::start();
        let nodes =
            [(); 3].map(|()| Server::of(serve(&services).args(["--listen", "127.0.0.1:0"])));
        let fleet = Fleet { nodes, services, seen: BTreeSet::new() };
        fleet.await_calm();
        let load = Load::start(&fleet.nodes[0]);
        (fleet, load)
    }

    /// An unknown room is a 404 only on a node that has had Redis for a whole lease.
    fn await_calm(&self) {
        let paths = ["GET /readyz", "GET /api/invitations/x"];
        until("every node is well", || {
            self.nodes.iter().all(|node| paths.map(|line| node.request(line).0) == [200, 404])
        });
    }

    /// Waits until a node is running ticks, and notes every match that is under way.
    fn await_play(&mut self, index: usize) {
        let (node, goal) = (&self.nodes[index], self.nodes[index].metric("ticks_total")[0] + 30);
        until("the node has a match", || node.metric("ticks_total")[0] >= goal);
        self.seen.extend(running(node));
    }

    fn revive(&mut self, index: usize) {
        self.nodes[index].revive_as(|| serve(&self.services));
    }

    fn recovered(&self, indices: &[usize]) -> u64 {
        indices.iter().map(|index| self.nodes[*index].metric("rooms_recovered_total")[0]).sum()
    }

    fn service(&self, verb: &str, name: &str) {
        assert!(
            script().arg(verb).arg(&self.services.folder).arg(name).status().unwrap().success()
        );
    }

    fn await_fault(&self, fault: &str) {
        until(fault, || {
            self.nodes.iter().any(|node| node.request("GET /readyz").1.contains(fault))
        });
    }
}

#[track_caller]
fn assert_back_within_10_seconds(report: Value) {
    assert!(
        report["rejoins"] != 0 && report["longest_gap_ms"].as_u64() <= Some(10_000),
        "{report}"
    );
}

#[test]
fn a_killed_nodes_matches_go_on_elsewhere() {
    let (mut fleet, load) = Fleet::under_load();
    fleet.await_play(0);
    fleet.nodes[0].signal("KILL");
    assert_back_within_10_seconds(load.finish(&fleet.nodes[1], &fleet.seen));
    assert!(fleet.recovered(&[1, 2]) > 0);
}

#[test]
fn a_frozen_node_wakes_to_find_its_matches_gone_and_joins_again() {
    let (mut fleet, load) = Fleet::under_load();
    fleet.await_play(1);
    signal(&fleet.nodes[1].process, "STOP");
    until("its matches are taken over", || fleet.recovered(&[0, 2]) > 0);
    // It wakes once while its old matches are still being played, and once after they are stored.
    signal(&fleet.nodes[1].process, "CONT");
    until("they are stored", || are_stored(&fleet.nodes[0], &fleet.seen));
    fleet.await_play(1);
    signal(&fleet.nodes[1].process, "STOP");
    until("they are stored", || are_stored(&fleet.nodes[0], &fleet.seen));
    let stored = fleet.nodes[0].list("matches");
    signal(&fleet.nodes[1].process, "CONT");

    fleet.await_calm();
    assert_back_within_10_seconds(load.finish(&fleet.nodes[1], &fleet.seen));
    assert!(fleet.nodes[1].list("matches").ends_with(&stored));
}

#[test]
fn a_rolling_restart_ends_no_match() {
    let (mut fleet, load) = Fleet::under_load();
    for index in 0..3 {
        fleet.await_play(index);
        assert_eq!(fleet.nodes[index].signal("TERM").code(), Some(0));
        fleet.revive(index);
    }
    assert_back_within_10_seconds(load.finish(&fleet.nodes[0], &fleet.seen));
}

#[test]
fn when_redis_comes_back_empty_nobody_takes_over_and_owners_resend_everything() {
    let (mut fleet, load) = Fleet::under_load();
    fleet.await_play(0);
    fleet.service("stop", "redis");
    until("it notices", || fleet.nodes[0].request("GET /readyz").1.contains("Redis failed"));
    let (status, why) = fleet.nodes[0].request("POST /api/rooms");
    assert!(status == 503 && why.contains("Redis"), "{why}");
    until("matches end and are stored without it", || are_stored(&fleet.nodes[0], &fleet.seen));
    std::fs::remove_dir_all(fleet.services.folder.join("redis/appendonlydir")).unwrap();
    fleet.service("start", "redis");
    fleet.await_calm();

    // Once more, so quickly that the same rooms are open; then the node of one dies.
    fleet.await_play(1);
    let waiting: Value =
        serde_json::from_str(&fleet.nodes[0].request("POST /api/rooms").1).unwrap();
    fleet.service("stop", "redis");
    std::fs::remove_dir_all(fleet.services.folder.join("redis/appendonlydir")).unwrap();
    fleet.service("start", "redis");
    fleet.await_calm();
    assert_eq!(fleet.recovered(&[0, 1, 2]), 0);
    let owner = fleet.nodes.iter().position(|node| waiting["nodes"][0] == node.url).unwrap();
    fleet.nodes[owner].signal("KILL");
    let (survivor, code) = (&fleet.nodes[(owner + 1) % 3], waiting["code"].as_str().unwrap());
    until("the room is rebuilt", || {
        survivor.request(&format!("GET /api/invitations/{code}")).0 == 200
    });
    load.finish(survivor, &fleet.seen);
}

#[test]
fn results_wait_for_postgresql_and_for_s3_and_are_stored_once() {
    let (mut fleet, load) = Fleet::under_load();
    for (name, fault) in
        [("postgres", "stored: the database"), ("s3", r#"stored: file storage failed""#)]
    {
        fleet.await_play(0);
        fleet.service("stop", name);
        fleet.await_fault(fault);
        if name == "postgres" {
            assert_eq!(fleet.nodes[0].request("POST /api/auth/guest").0, 503);
        }
        fleet.service("start", name);
        fleet.await_calm();
    }
    let report = load.finish(&fleet.nodes[2], &fleet.seen);
    assert!(report["rejoins"] == 0 && fleet.recovered(&[0, 1, 2]) == 0, "{report}");
}
