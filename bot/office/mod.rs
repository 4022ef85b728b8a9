//! The referee's work: filings, requests, battles and turns.

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::Connection;

use crate::address::Address;
use crate::config::Config;
use crate::post::{Arrival, Desk};

pub struct Office;

impl Office {
    pub fn new(_: &Config) -> Result<Self> {
        Ok(Self)
    }
}

impl Desk for Office {
    fn take(&self, _: &Connection, _: Timestamp, _: &Arrival) -> Result<String> {
        Ok("there are no games".into())
    }
    fn set_aside(&self, _: &Connection, _: Timestamp, _: &Arrival) -> Result<()> {
        Ok(())
    }
    fn undeliverable(&self, _: &Connection, _: Timestamp, _: &Address, _: &str) -> Result<()> {
        Ok(())
    }
    fn next_due(&self, _: &Connection) -> Result<Option<Timestamp>> {
        Ok(None)
    }
    fn due(&self, _: &Connection, _: Timestamp) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
    fn work(&self, _: &Connection, _: Timestamp, _: Option<Timestamp>, _: &str) -> Result<()> {
        Ok(())
    }
    fn failed(&self, _: &Connection, _: Timestamp, _: &str, _: &str) -> Result<()> {
        Ok(())
    }
}
