//! Three nodes under `load`, on real services, while nodes and services fail.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Server, overtime, signal, wait_until};
use crate::services::Services;
use crate::traffic::{Load, ROOMS, are_stored, running_matches};

/// Three nodes and their services. The nodes come first, so that they are dropped first.
struct Cluster {
    nodes: [Server; 3],
    services: Services,
    seen: BTreeSet<String>,
}

fn serve(services: &Services) -> Command {
    let mut command = overtime("serve --log warn --rate-limit off");
    command.envs(&services.env);
    command
}

impl Cluster {
    fn under_load() -> (Cluster, Load) {
        Cluster::under_load_over("websocket")
    }

    fn under_load_over(transport: &str) -> (Cluster, Load) {
        let services = Services::start();
        let nodes =
            [(); 3].map(|()| Server::spawn(serve(&services).args(["--listen", "127.0.0.1:0"])));
        let cluster = Cluster { nodes, services, seen: BTreeSet::new() };
        cluster.wait_until_healthy();
        let load = Load::over(transport, &cluster.nodes[0]);
        (cluster, load)
    }

    /// Waits until every node is ready and has had Redis for a whole lease. Only then does a node
    /// answer 404 for an unknown room.
    fn wait_until_healthy(&self) {
        let paths = ["GET /readyz", "GET /api/invitations/x"];
        wait_until("every node is well", || {
            self.nodes.iter().all(|node| paths.map(|line| node.request(line).0) == [200, 404])
        });
    }

    /// Waits until a node is running ticks, and notes every match that is under way.
    fn wait_for_play(&mut self, index: usize) {
        let node = &self.nodes[index];
        let goal = self.nodes[index].metric("ticks_total")[0] + 30;
        wait_until("the node has a match", || node.metric("ticks_total")[0] >= goal);
        self.seen.extend(running_matches(node));
    }

    fn restart(&mut self, index: usize) {
        self.nodes[index].restart_with(|| serve(&self.services));
    }

    fn recovered(&self, indices: &[usize]) -> u64 {
        indices.iter().map(|index| self.nodes[*index].metric("rooms_recovered_total")[0]).sum()
    }

    fn wait_for_outage(&self, outage: &str) {
        wait_until(outage, || {
            self.nodes.iter().any(|node| node.request("GET /readyz").1.contains(outage))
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
    let (mut cluster, load) = Cluster::under_load();
    cluster.wait_for_play(0);
    cluster.nodes[0].signal("KILL");
    assert_back_within_10_seconds(load.finish(&cluster.nodes[1], &cluster.seen));
    assert!(cluster.recovered(&[1, 2]) > 0);
}

#[test]
fn a_killed_nodes_players_are_on_webtransport_again_wherever_their_matches_go() {
    let (mut cluster, load) = Cluster::under_load_over("webtransport");
    cluster.wait_for_play(0);
    cluster.nodes[0].signal("KILL");
    let players = |node: &Server| node.metric("webtransport_connections").iter().sum::<u64>();
    wait_until("every player is on it", || {
        cluster.recovered(&[1, 2]) > 0
            && cluster.nodes[1..].iter().map(players).sum::<u64>() == 2 * ROOMS
    });
    assert_back_within_10_seconds(load.finish(&cluster.nodes[1], &cluster.seen));
}

#[test]
fn a_frozen_node_wakes_to_find_its_matches_gone_and_joins_again() {
    let (mut cluster, load) = Cluster::under_load();
    cluster.wait_for_play(1);
    signal(&cluster.nodes[1].process, "STOP");
    wait_until("its matches are taken over", || cluster.recovered(&[0, 2]) > 0);
    // It wakes once while its old matches are still being played, and once after they are stored.
    signal(&cluster.nodes[1].process, "CONT");
    wait_until("they are stored", || are_stored(&cluster.nodes[0], &cluster.seen));
    cluster.wait_for_play(1);
    signal(&cluster.nodes[1].process, "STOP");
    wait_until("they are stored", || are_stored(&cluster.nodes[0], &cluster.seen));
    let stored = cluster.nodes[0].list("matches");
    signal(&cluster.nodes[1].process, "CONT");

    cluster.wait_until_healthy();
    assert_back_within_10_seconds(load.finish(&cluster.nodes[1], &cluster.seen));
    assert!(cluster.nodes[1].list("matches").ends_with(&stored));
}

#[test]
fn a_rolling_restart_ends_no_match() {
    let (mut cluster, load) = Cluster::under_load();
    for index in 0..3 {
        cluster.wait_for_play(index);
        assert_eq!(cluster.nodes[index].signal("TERM").code(), Some(0));
        cluster.restart(index);
    }
    assert_back_within_10_seconds(load.finish(&cluster.nodes[0], &cluster.seen));
}

#[test]
fn when_redis_comes_back_empty_nobody_takes_over_and_owners_resend_everything() {
    let (mut cluster, load) = Cluster::under_load();
    cluster.wait_for_play(0);
    cluster.services.control("stop", "redis");
    wait_until("it notices", || cluster.nodes[0].request("GET /readyz").1.contains("Redis failed"));
    let (status, reason) = cluster.nodes[0].request("POST /api/rooms");
    assert!(status == 503 && reason.contains("Redis"), "{reason}");
    wait_until("matches end and are stored without it", || {
        are_stored(&cluster.nodes[0], &cluster.seen)
    });
    std::fs::remove_dir_all(cluster.services.folder.join("redis/appendonlydir")).unwrap();
    cluster.services.control("start", "redis");
    cluster.wait_until_healthy();

    // Once more, so quickly that the same rooms are open; then the node of one dies.
    cluster.wait_for_play(1);
    let waiting: Value =
        serde_json::from_str(&cluster.nodes[0].request("POST /api/rooms").1).unwrap();
    cluster.services.control("stop", "redis");
    std::fs::remove_dir_all(cluster.services.folder.join("redis/appendonlydir")).unwrap();
    cluster.services.control("start", "redis");
    cluster.wait_until_healthy();
    assert_eq!(cluster.recovered(&[0, 1, 2]), 0);
    let owner = cluster.nodes.iter().position(|node| waiting["nodes"][0] == node.url).unwrap();
    cluster.nodes[owner].signal("KILL");
    let survivor = &cluster.nodes[(owner + 1) % 3];
    let code = waiting["code"].as_str().unwrap();
    wait_until("the room is rebuilt", || {
        survivor.request(&format!("GET /api/invitations/{code}")).0 == 200
    });
    load.finish(survivor, &cluster.seen);
}

#[test]
fn results_wait_for_postgresql_and_for_s3_and_are_stored_once() {
    let (mut cluster, load) = Cluster::under_load();
    for (name, outage) in
        [("postgres", "stored: the database"), ("s3", "stored: file storage failed")]
    {
        cluster.wait_for_play(0);
        cluster.services.control("stop", name);
        cluster.wait_for_outage(outage);
        if name == "postgres" {
            assert_eq!(cluster.nodes[0].request("POST /api/auth/guest").0, 503);
        }
        cluster.services.control("start", name);
        cluster.wait_until_healthy();
    }
    let report = load.finish(&cluster.nodes[2], &cluster.seen);
    assert!(report["rejoins"] == 0 && cluster.recovered(&[0, 1, 2]) == 0, "{report}");
}
