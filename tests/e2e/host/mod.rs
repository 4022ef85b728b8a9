//! The daemon and the host's commands, against a real mail server and its faults.

mod doctor;
