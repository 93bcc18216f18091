//! The server as its users meet it: in this process, on real loopback sockets.

mod accounts;
mod admin;
mod assets;
mod backup;
mod chat;
#[cfg(unix)]
mod cluster;
mod data_folder;
mod doors;
mod editing;
mod effort;
mod events;
mod guards;
mod harness;
mod health;
mod heavy_rules;
mod held_seats;
mod hooks;
mod http;
mod https;
mod identity;
mod journal;
mod keyed_rooms;
mod limits;
mod lobbies;
mod mail;
mod matches;
mod native;
mod parties;
mod portals;
mod ranked;
mod restarts;
mod retention;
mod rooms;
mod saved_data;
mod seats;
#[cfg(unix)]
mod services;
mod shards;
mod shares;
mod sign_in;
mod sockets;
mod sub_path;
mod teams;
mod uploads;
mod webtransport;
